"""Occupancy forecasters. `occupancy_forecast` is the one that is published; `backtest_methods` names all.

They take and return arrays and data frames, and import neither Django nor any other package of Resort.
"""
