"""Answers that a browser saves, and whose content is in no file. For one that is, use `FileResponse`."""

from django.utils.http import content_disposition_header


def saved_as(name: str) -> dict[str, str]:
    """The response's headers."""
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
