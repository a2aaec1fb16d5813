"""Measurements of speed and accuracy. docs/benchmarks.md holds their results."""
