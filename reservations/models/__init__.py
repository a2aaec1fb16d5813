from reservations.models.guests import Guest
from reservations.models.rooms import Room, RoomType
from reservations.models.stays import Assignment, Night, Reservation, Stay

__all__ = ["Assignment", "Guest", "Night", "Reservation", "Room", "RoomType", "Stay"]
