"""Template tags about channels."""
