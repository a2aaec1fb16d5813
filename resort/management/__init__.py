"""The `resort` commands, and what they share. They may import any package."""
