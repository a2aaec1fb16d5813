"""`resort demo`: a simulated resort, or a real history as it stood on one day.

`simulation` and `history` each make a `Scene`, which `install` puts into the empty database. This package may
import the workflows and every app. Only the command and the benchmarks import it.
"""
