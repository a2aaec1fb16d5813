"""The pages that need only the base: signing in, staff, the property, the outbox and errors."""
