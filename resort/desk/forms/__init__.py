"""The forms that a page shares with a command, or that are too long to stand beside their view.

They may import the workflows and every app.
"""
