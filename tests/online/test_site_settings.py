from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from online.models import Picture
from online.translations import own_texts
from resort_core.models import Property

SETTINGS = {
    "is_open": "on",
    "hold_minutes": 20,
    "max_rooms": 2,
    "max_nights": 14,
    "unchecked_percent": 33,
    "note_days": 3,
}


def test_a_manager_gives_the_site_its_colour_pictures_and_texts(as_role, guest):
    client = as_role("manager")
    assert "such as #0f766e" in client.post("/settings/site/", SETTINGS | {"colour": "red;}"}).text
    client.post(
        "/settings/site/", SETTINGS | {"colour": "#7a1f3d", "welcome": "Sun & <sea>", "terms": "Be kind."}
    )
    assert (
        "not a whole JPEG"
        in client.post(
            "/settings/site/cover/", {"picture": SimpleUploadedFile("a.svg", b"<svg/>")}, follow=True
        ).text
    )
    Image.new("RGB", (3000, 1000)).save(file := BytesIO(), "PNG")
    client.post("/settings/site/cover/", {"picture": SimpleUploadedFile("a.png", file.getvalue())})
    keys = {text: key for key, text in own_texts(Property.current()).items()}
    client.post(
        "/settings/translations/?show=it",
        {keys["Sun & <sea>"]: "Sole & <mare>", keys["Be kind."]: "Sia gentile."},
    )
    assert "#7a1f3d" in guest.get("/book/theme.css").text
    assert "Sole &amp; &lt;mare&gt;" in guest.get("/book/it/").text
    assert (
        "Sia gentile." in guest.get("/book/it/legal/terms/").text,
        "Be kind." in guest.get("/book/de/legal/terms/").text,
    ) == (True, True)
    small = guest.get(f"/book/pictures/{Picture.objects.get().pk}-s.jpg")
    assert (Image.open(BytesIO(small.content)).size, "immutable" in small["Cache-Control"]) == (
        (720, 240),
        True,
    )
