"""Changes of prices and restrictions."""
