"""`resort demo`: a simulated resort, or a real history as it stood on one day."""
