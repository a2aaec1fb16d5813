"""Drawn stand-ins for a demo's photos."""

from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image, ImageColor, ImageDraw

_SKIES = (("#7fb2d9", "#f4e9d4"), ("#50679a", "#f6c9a0"), ("#8ec3df", "#eef6f5"))
_BLANKETS = ("#5f8a80", "#b5654a", "#506d8f", "#c9a24d", "#7b5a72")


def landscape(seed: int, width: int = 3200, height: int = 1400) -> Image.Image:
    random = Random(seed)
    high, low = _SKIES[seed % len(_SKIES)]
    fade = Image.linear_gradient("L").resize((width, height))
    picture = Image.composite(
        Image.new("RGB", (width, height), low), Image.new("RGB", (width, height), high), fade
    )
    draw = ImageDraw.Draw(picture)
    x = width * random.uniform(0.6, 0.8)
    y = height * 0.3
    radius = height / 14
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), "#fff6e0")
    for layer in range(5):
        ridge = _ridge(random, points=2 + width // 700)
        level = height * (0.42 + 0.12 * layer)
        size = height * (0.12 - 0.018 * layer)
        outline = [
            (width * place / (len(ridge) - 1), level + size * value) for place, value in enumerate(ridge)
        ]
        draw.polygon([*outline, (width, height), (0, height)], _mixed_colour("#b3c4d6", "#173f3a", layer / 4))
    return picture


def _ridge(random: Random, points: int) -> list[float]:
    """A mountain range's heights. Each round puts a point between every two, and moves it less."""
    ridge = [random.uniform(-1, 1) for _ in range(points)]
    roughness = 0.8
    for _ in range(6):
        finer = []
        for left, right in pairwise(ridge):
            finer += [left, (left + right) / 2 + random.uniform(-1, 1) * roughness]
        ridge = [*finer, ridge[-1]]
        roughness *= 0.48
    return ridge


def bedroom(seed: int) -> Image.Image:
    picture = Image.new("RGB", (1800, 1200), "#efe7da")
    blanket = _BLANKETS[seed % len(_BLANKETS)]
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 940, 1800, 1200), "#b98d62")
    draw.rectangle((480, 110, 1320, 560), "#7a573a")
    picture.paste(landscape(seed, 800, 410), (500, 130))
    draw.rectangle((892, 120, 908, 550), "#7a573a")
    for box, colour in (
        ((520, 610, 1280, 900), "#8d6645"),
        ((580, 700, 880, 820), "#ffffff"),
        ((920, 700, 1220, 820), "#ffffff"),
        ((480, 790, 1320, 1040), "#fbf8f2"),
        ((470, 880, 1330, 1070), blanket),
        ((290, 830, 450, 990), "#8d6645"),
        ((1350, 830, 1510, 990), "#8d6645"),
    ):
        draw.rounded_rectangle(box, 26, colour)
    for middle in (370, 1430):
        draw.rectangle((middle - 6, 750, middle + 6, 830), "#4a4038")
        draw.polygon(
            [(middle - 36, 670), (middle + 36, 670), (middle + 58, 756), (middle - 58, 756)], "#f7d78d"
        )
    return picture


def as_file(picture: Image.Image) -> BytesIO:
    file = BytesIO()
    picture.reduce(2).save(file, "JPEG", quality=92)
    file.seek(0)
    return file


def _mixed_colour(first: str, second: str, share: float) -> tuple[int, ...]:
    channels = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return tuple(round(start + (end - start) * share) for start, end in channels)
