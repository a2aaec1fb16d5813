from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from reservations import lock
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
            raise Refusal(f"A room type has at most {MAX_PHOTOS} photos.")
        audit.record(room_type, "Photo added", user=user)
        return room_type.photos.create(jpeg=jpeg)


def as_jpeg(file: IO[bytes], longest_side: int = _LONGEST_SIDE) -> bytes:
    """A new file, which drops the camera's location and whatever else the old one carried."""
    try:
        with Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((longest_side, longest_side))
            picture = ImageOps.exif_transpose(image).convert("RGBA")
            upright = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    except Image.DecompressionBombError:
        raise Refusal(f"The picture is over the limit of {MAX_PIXELS // 10**6} megapixels.") from None
    except (OSError, ValueError):
        raise Refusal("The file is not a whole JPEG, PNG or WebP picture.") from None
    upright.info.clear()
    upright.save(jpeg := BytesIO(), "JPEG", quality=82, progressive=True)
    return jpeg.getvalue()
