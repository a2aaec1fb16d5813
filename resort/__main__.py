from resort.cli import main

main()
