"""For how many days an offer is valid."""

# Unless the clerk or the API's caller says otherwise.
DEFAULT_DAYS = 5
MAX_DAYS = 60
