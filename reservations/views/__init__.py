"""The staff pages that need only reservations. One that touches a bill is in `resort.desk`."""
