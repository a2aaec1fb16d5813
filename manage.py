#!/usr/bin/env python3
from resort.cli import main

if __name__ == "__main__":
    main()
