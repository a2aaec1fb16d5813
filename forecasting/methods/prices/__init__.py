"""From the books to prices: unconstrained demand, bid prices, the response to price, and the bounds.

`recommender.recommend` is what the nightly job and the simulated market both call.
"""
