"""Which room a stay is in. None of this is a booking event: no night is added or released here."""
