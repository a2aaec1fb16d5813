"""A portal that is polled, one that pushes, and the standard's samples of what they hand over."""

from django.apps import apps


def everything_stored():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()])
