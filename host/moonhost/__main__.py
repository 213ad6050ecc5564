from moonhost.cli import main

main()
