from cricket_score.cli.main import main

main()
