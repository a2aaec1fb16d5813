"""Guests' requests for an offer: how they come in (`intake/`), their queue, and the offers (`offers/`).

`actions.py` has what staff and programs do with one, and `scoring/` the classifiers that rank them.
It may import every package but `resort`.
"""
