"""What every import shares: check the file whole, stage its rows in batches, then publish."""
