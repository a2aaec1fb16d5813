"""What can happen to a room, and to the room that a stay is in."""
