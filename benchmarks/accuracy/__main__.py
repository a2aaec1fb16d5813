"""Sets Django up in a scratch folder, since the product's modules need it before they are imported."""

import os
import tempfile

import django

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"RESORT_HOME": home, "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "resort.settings"}
        # Each process has one core.
        os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        django.setup()
        from benchmarks.accuracy.command import main

        main()
