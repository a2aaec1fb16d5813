from resort.core.text import keyword


def guest_key(*, guest: str, email: str, phone: str) -> str:
    """The most telling of the three. Empty if there is none: strangers are not one guest."""
    return (email.lower() or keyword(phone) or keyword(guest))[:254]
