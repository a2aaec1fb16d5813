"""How full the hotel will be: the nightly forecast, and the revenue manager's pages.

`forecast_run` publishes it, `between_runs` and `outlook` keep it current, `methods/` holds the
forecasters, and `series/` the studies of uploaded series. It may import resort_channels, online, billing,
reservations and resort_core. What a page imports loads no numerical library.
"""
