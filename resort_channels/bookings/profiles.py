"""The profiles of a booking's guest and of its portal."""

from reservations.catalogue import catalogue_of
from reservations.guest_contact import Contact, ContactChoice, settle_contact
from reservations.guest_matching import (
    guest_with_email_and_name,
    is_full_name,
    is_same_phone,
    may_have_name,
)
from reservations.invoice_details.postal_address import MAX_LENGTH, Address
from reservations.models import Company, Guest
from reservations.profiles import save_profile, update_profile
from resort_channels.bookings.revision import Booker
from resort_core.countries import country_names, language_names
from resort_core.models import Property
from resort_core.text import keyword

# Portals hand out an address there for each booking, and forward its mail for a while.
_RELAY_DOMAINS = (
    ".booking.com",
    ".airbnb.com",
    ".expediapartnercentral.com",
    ".agoda-messaging.com",
    ".homeaway.com",
    ".trip.com",
)


def contact_for(booker: Booker, hotel: Property, guest: Guest | None = None) -> Contact:
    """A new guest comes back unsaved. A known one's profile is only filled in, never with a relay address."""
    typed = {
        "email": booker.email if "@" in booker.email else "",
        "phone": booker.phone[:50] if any(map(str.isdecimal, booker.phone)) else "",
        "country": booker.country if booker.country in country_names() else "",
        "language": booker.language if booker.language in language_names() else "",
    }
    address = Address(booker.street, booker.postcode, booker.city).text[:MAX_LENGTH] if booker.street else ""
    guest = guest or _known_guest(booker, hotel)
    if guest is None:
        return Contact(Guest(name=booker.name, surname=booker.surname, address=address, **typed))
    relay = typed.pop("email") if _is_relay(booker.email) and booker.email != guest.email else ""
    contact = settle_contact(guest=guest, typed=typed, choice=ContactChoice.KEEP, user=None)
    if address and not (guest.address or contact.note):
        update_profile(guest, {"address": address}, user=None)
    notes = [contact.note, relay and f"E-mail through the portal: {relay}"]
    return Contact(guest, note="\n".join(filter(None, notes)))


def _known_guest(booker: Booker, hotel: Property) -> Guest | None:
    """The same name, and the same address or phone number. A relay address is a new one each time."""
    if known := guest_with_email_and_name(booker.email, booker.name):
        return known
    if not (is_full_name(booker.name) and any(map(str.isdecimal, booker.phone))):
        return None
    country = booker.country if booker.country in country_names() else hotel.country
    namesakes = Guest.objects.filter(may_have_name([booker.name])).order_by("id")
    return next((guest for guest in namesakes if is_same_phone(guest.phone, booker.phone, country)), None)


def _is_relay(email: str) -> bool:
    domain = email.lower().rpartition("@")[2]
    return f".{domain}".endswith(_RELAY_DOMAINS)


def portal_profile(name: str, hotel: Property) -> Company:
    """Under the lock. The portal or the agent of that name, or a new one."""
    catalogue = catalogue_of(hotel)
    agents = (company for company in catalogue.companies.values() if company.role == "agent")
    namesakes = (agent for agent in agents if keyword(agent.name) == keyword(name))
    if known := catalogue.broker(None, name) or next(namesakes, None):
        return Company.objects.get(pk=known.pk)
    portal = Company(name=name, kind=Company.Kind.PORTAL)
    save_profile(portal, changed=(), user=None)
    hotel.refresh_from_db(fields=["catalogue_stamp"])
    return portal
