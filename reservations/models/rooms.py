from django.db import models

from resort.core.models import Importable


class RoomType(Importable):
    code = models.CharField(max_length=60)
    name = models.CharField(max_length=60)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Room(models.Model):
    number = models.CharField(max_length=20, unique=True)
    room_type = models.ForeignKey(RoomType, models.PROTECT, related_name="rooms")
    position = models.PositiveIntegerField(default=0)
    # A room that guests have stayed in is never deleted, only taken out of the house.
    is_retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.number
