"""The base of a table of settings."""

from typing import Self

from django.db import models


class SingleRow(models.Model):
    """Each such table also has a constraint that its id is 1."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def current(cls) -> Self:
        """Until it is first saved, one with the defaults."""
        return cls._default_manager.first() or cls()
