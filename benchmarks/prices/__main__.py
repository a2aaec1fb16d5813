"""Gives each process one core, which must be settled before numpy is imported."""

import os

if __name__ == "__main__":
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    from benchmarks.prices.command import main

    main()
