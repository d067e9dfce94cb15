from slaptable.cli.main import main

main()
