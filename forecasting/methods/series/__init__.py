"""Methods for any daily, weekly, monthly or quarterly series. `method_definitions` composes and runs them.

Each is a function from a `Task` to a `Forecast`. Like all of `methods`, they import no Django.
"""
