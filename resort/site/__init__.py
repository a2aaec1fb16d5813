"""The guests' booking site."""
