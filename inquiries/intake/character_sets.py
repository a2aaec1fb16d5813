"""A mail's bytes as text, whatever character set it declares or fails to."""

from contextlib import suppress

from resort_core.text import printable

# Programs write these when they do not know better, whatever the text is in.
_DEFAULT_CHARSETS = ("", "utf-8", "us-ascii", "iso-8859-1", "latin1", "windows-1252")


def encodable(text: str) -> str:
    return printable(text.encode(errors="replace").decode())


def decoded(data: bytes, declared: str = "") -> str:
    """Text in another character set is hardly ever valid UTF-8. What is neither is taken as Western."""
    if declared not in _DEFAULT_CHARSETS:
        with suppress(LookupError, ValueError):
            return data.decode(declared, errors="replace")
    text = data.decode(errors="replace")
    # One broken byte, as where a text was cut, must not garble all the others.
    broken = text.count("\ufffd")
    if not broken or broken * 2 < sum(not letter.isascii() for letter in text):
        return text
    return data.decode("cp1252", errors="replace")
