"""What can happen to a group block and its pickups."""
