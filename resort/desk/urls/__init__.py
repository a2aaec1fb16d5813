"""The staff pages' addresses, by subject. `resort.urls` joins them."""
