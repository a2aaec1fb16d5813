"""The people in a room: who they are, when they came and left, and their identity documents."""
