"""The endpoints with their serializers, one module for each subject.

They call the same actions as the pages, and may import the workflows and every app.
"""
