"""The booking site's logo and cover photo."""

from typing import IO

from online.audit_events import SitePictureRemoved, SitePictureSet
from online.models import Picture
from reservations import lock
from reservations.setup.photos import as_jpeg
from resort_core import audit
from resort_core.models import User

# Stands for all of them in the audit trail.
_PICTURES = Picture(pk=0)


def set_picture(*, role: str, file: IO[bytes] | None, user: User | None) -> None:
    """Without a file, the picture is removed."""
    role = Picture.Role(role)
    jpeg = as_jpeg(file) if file else None
    with lock.locked_hotel():
        Picture.objects.filter(role=role).delete()
        if jpeg:
            Picture.objects.create(role=role, jpeg=jpeg)
        audit.record(_PICTURES, SitePictureSet(role) if jpeg else SitePictureRemoved(role), user=user)
