"""Card payments through Stripe Checkout. Nothing here calls Stripe while holding the lock."""
