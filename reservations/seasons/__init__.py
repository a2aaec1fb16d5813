"""The grid of seasons by room types: its dates and prices, how it writes the calendar, and copying a year."""
