"""The photos of a room type."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from reservations import lock
from reservations.audit_events.setup import PhotoAdded
from reservations.models import Photo, RoomType
from resort_core import audit
from resort_core.models import User
from resort_core.refusals import Refusal

MAX_BYTES = 25_000_000
MAX_PIXELS = 64_000_000
MAX_PHOTOS = 20
_LONGEST_SIDE = 1600


def add_photo(*, room_type: RoomType, file: IO[bytes], user: User) -> Photo | None:
    """None if the room type has this picture already."""
    jpeg = as_jpeg(file)
    with lock.locked_hotel():
        if room_type.photos.filter(jpeg=jpeg).exists():
            return None
        if room_type.photos.count() >= MAX_PHOTOS:
            raise Refusal("too_many_photos", "A room type has at most {most} photos.", most=MAX_PHOTOS)
        audit.record(room_type, PhotoAdded(), user=user)
        return room_type.photos.create(jpeg=jpeg)


def remove_photo(*, room_type: RoomType, photo_id: int) -> None:
    room_type.photos.filter(pk=photo_id).delete()


def as_jpeg(file: IO[bytes], longest_side: int = _LONGEST_SIDE) -> bytes:
    """A new file, which drops the camera's location and whatever else the old one carried."""
    try:
        with Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            # A JPEG cannot be transparent.
            background = Image.new("RGBA", upright.size, "white")
            picture = Image.alpha_composite(background, upright).convert("RGB")
    except Image.DecompressionBombError:
        raise Refusal(
            "picture_too_large",
            "The picture is over the limit of {most} megapixels.",
            most=MAX_PIXELS // 10**6,
        ) from None
    except (OSError, ValueError):
        raise Refusal("picture_unreadable", "The file is not a whole JPEG, PNG or WebP picture.") from None
    picture.info.clear()
    jpeg = BytesIO()
    picture.save(jpeg, "JPEG", quality=82, progressive=True)
    return jpeg.getvalue()
