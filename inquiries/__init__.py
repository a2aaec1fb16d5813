"""Guests' requests for an offer: how they come in (`intake/`), their queue, and the offers (`offers/`).

`inquiry_edits` and `status_and_assignment` have what staff and programs do with one, and `scoring/`
the classifiers that rank them. It may import every package but `resort`.
"""
