"""Fills in a page's form from its HTML, as a browser would."""

from lxml import html


def fields_of(response, button=None):
    """What the form with this button sends when it is pressed. Without one, the page's first form."""
    main = html.fromstring(response.content).find(".//main")
    if button is None:
        form, pressed = main.find(".//form"), {}
    else:
        [element] = main.xpath(".//button[normalize-space()=$label]", label=button)
        form = next(element.iterancestors("form"))
        pressed = {element.get("name"): element.get("value", "")} if element.get("name") else {}
    for template in form.findall(".//template"):
        template.drop_tree()
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return fields | pressed


def press(client, response, button, **typed):
    """Sends the form to the page's own address, and follows where that leads."""
    address = response.wsgi_request.get_full_path()
    return client.post(address, fields_of(response, button) | typed, follow=True)


def notes_on(response, kind):
    """The page's messages of one kind, such as "success"."""
    notes = html.fromstring(response.content).xpath(f"//main//*[contains(@class, 'note {kind}')]")
    return [" ".join(note.text_content().split()) for note in notes]
