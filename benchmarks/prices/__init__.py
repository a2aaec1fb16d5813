"""Measures the prices: the optimiser on public instances, and the whole loop in a simulated market."""
