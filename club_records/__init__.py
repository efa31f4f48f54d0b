"""What a club records outside its events: imported members and results, guests and claims."""
