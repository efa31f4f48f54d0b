"""Match reports, PR and luck, the analysis board, and practice."""
