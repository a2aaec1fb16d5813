"""Group blocks, and picking their rooms up."""
