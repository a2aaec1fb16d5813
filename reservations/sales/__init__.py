"""Making, changing and ending reservations. Each action takes the lock, checks, and then writes."""
