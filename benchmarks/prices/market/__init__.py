"""A simulated Alpine resort and its guests, in which ways of setting prices are compared.

It examines the recommender, and so imports nothing from `forecasting`.
"""
