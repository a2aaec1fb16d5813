"""An edit or upload that comes a second time says what the first one did."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from reservations.models import Photo
from tests.support.desk import room_type, sell, stay_request
from tests.support.forms import fields_of, notes_on


def picture(colour):
    Image.new("RGB", (8, 8), colour).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile(f"{colour}.png", file.getvalue())


def test_an_edit_sent_twice_says_that_it_is_saved(rates, as_role):
    client = as_role("front_desk")
    address = f"/guests/{sell(stay_request()).reservation.guest_id}/edit/"
    form = fields_of(client.get(address)) | {"phone": "+43 1 234567"}
    client.post(address, form, follow=True)
    again = client.post(address, form, follow=True)
    assert notes_on(again, "error") == []
    [told] = notes_on(again, "warning")
    assert told.startswith("Your own change is saved.") and "phone" in told

    colleagues = as_role("manager").post(address, form, follow=True)
    [told] = notes_on(colleagues, "error")
    assert told.startswith("Nothing was saved, because this changed in the meantime.")


def test_a_check_in_sent_twice_says_that_it_is_saved(rates, as_role):
    client = as_role("front_desk")
    stay = sell(stay_request(0, 2))
    address = f"/reservations/stays/{stay.pk}/check-in/"
    form = {"seen": stay.reservation.version}
    assert notes_on(client.post(address, form, follow=True), "success")
    again = client.post(address, form, follow=True)
    assert notes_on(again, "error") == []
    assert "Your own change is saved." in again.text


def test_photos_sent_twice_are_added_once(as_role):
    client = as_role("manager")
    address = f"/settings/room-types/{room_type('DBL').pk}/photos/"
    client.post(address, {"photo": [picture("teal")]}, follow=True)
    again = client.post(address, {"photo": [picture("teal"), picture("red")]}, follow=True)
    assert Photo.objects.count() == 2
    assert notes_on(again, "info") == ["teal.png is among the photos already."]
