"""The backtest of the hotel's own history, which the Backtest page shows.

`plan` chooses the days and nights, `schedule` asks for a run, and `findings` scores it. Only workers import
`run` and `known_facts`, which load the numerical libraries.
"""
