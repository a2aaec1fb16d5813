"""What can happen to a reservation and its stays."""
