"""Card payments through Stripe Checkout, with their refunds and disputes.

Nothing here calls Stripe while holding the lock. It may import `online`'s models and the packages below.
"""
