"""Methods for any daily, weekly, monthly or quarterly series."""
