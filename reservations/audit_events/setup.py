"""Changes of the set-up."""
