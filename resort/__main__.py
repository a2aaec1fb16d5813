"""`python -m resort` is the `resort` command."""

from resort.cli import main

main()
