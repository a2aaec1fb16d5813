"""The one calculation that prices a stay: from a `StayRequest`, by a `Pricer`, to a `Quote`.

Derived plans, promotion codes, the rate calendar and the history of its changes live here too.
It imports the models, the catalogue and `inventory`, and nothing of `sales`.
"""
