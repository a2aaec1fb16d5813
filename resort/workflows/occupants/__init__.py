"""The people in a room: saving them, what their ages do to the price, and how long documents are kept.

It may import every app.
"""
