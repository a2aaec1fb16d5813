"""The forecast's accuracy on a panel of hotels: `python -m benchmarks.accuracy FOLDER --help`."""
