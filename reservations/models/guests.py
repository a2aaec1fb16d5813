from django.db import models

from resort.core.models import Importable


class Guest(Importable):
    name = models.CharField(max_length=200)
    # fold(name), for searching whatever the accents or case.
    search_name = models.TextField()
    email = models.CharField(max_length=254, blank=True, db_index=True)
    phone = models.CharField(max_length=50, blank=True)
    language = models.CharField(max_length=2, blank=True)

    def __str__(self) -> str:
        return self.name or self.email or self.phone
