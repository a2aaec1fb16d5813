"""Measurements of speed. docs/benchmarks.md holds their results."""
