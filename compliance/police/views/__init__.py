"""The pages of the police's file and code tables."""
