"""Simulated hotels, and the pretraining of the network on them. No forecast runs any of this."""
