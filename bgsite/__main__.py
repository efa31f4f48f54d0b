from bgsite.cli import main

main()
