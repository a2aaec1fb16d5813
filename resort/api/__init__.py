"""The REST API: its endpoints in `views`, and here what they share, from tokens to the shape of an error.

It holds no rule of the business. It calls the workflows and the apps, as the staff pages do.
"""
