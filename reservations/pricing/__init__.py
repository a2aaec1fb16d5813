"""The one calculation that prices a stay: from a `StayRequest`, by a `Pricer`, to a `Quote`."""
