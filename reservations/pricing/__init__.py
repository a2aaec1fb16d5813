"""The one calculation that prices a stay: from a `Wish`, by a `Pricer`, to a `Quote`."""
