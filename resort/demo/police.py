"""An Italian demo's reports to the police: sample code tables, earlier files, and guests who wait."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta

from compliance.models.police import PoliceBatch, PoliceTable
from compliance.police.line_up import LineUp
from compliance.police.reports import mark_reported, set_start, write_lines
from compliance.police.states import state_names
from compliance.police.table_files import CodeRow, replace_tables
from compliance.police.towns import TypedTown
from compliance.police.unreported import RoomDue, unreported
from reservations.models import IdentityDocument, Occupant
from reservations.occupants.person import STATELESS
from resort_core.business_date import calendar_date, calendar_shift
from resort_core.countries import country_names
from resort_core.duties import Duty
from resort_core.models import Property, User

_DAYS_REPORTED = 14
_FILE_MADE_AT = time(21, 30)
_TOWNS = (
    "Andria (BT), Bologna (BO), Bolzano (BZ), Bressanone (BZ), Brunico (BZ), Firenze (FI), Genova (GE), "
    "Merano (BZ), Milano (MI), Napoli (NA), Padova (PD), Roma (RM), Torino (TO), Trento (TN), Venezia (VE), "
    "Verona (VR)"
)
_DOCUMENTS = {
    "IDENT": "Identity card (sample)",
    "PASOR": "Passport (sample)",
    "PATEN": "Driving licence (sample)",
    "PATNA": "Boat licence (sample)",
}


def report_to_police(user: User) -> None:
    """Call it once the occupants are entered."""
    hotel = Property.current()
    if not hotel.has(Duty.POLICE_FILE):
        return
    today = calendar_date(hotel)
    _load_sample_tables(user)
    set_start(starts_on=today - timedelta(_DAYS_REPORTED), user=user)

    line_up = LineUp(hotel)
    rooms_by_day: dict[date, list[RoomDue]] = defaultdict(list)
    for room in line_up.rooms:
        rooms_by_day[room.period.arrival].append(room)
    rooms_by_day.pop(today, None)
    # No page can make a past day's file, so this calls the step itself.
    for day, rooms in sorted(rooms_by_day.items()):
        if parties := line_up.complete_parties(occupant for room in rooms for occupant in room.people):
            made_at = datetime.combine(day - calendar_shift(), _FILE_MADE_AT, hotel.zone)
            write_lines(PoliceBatch.objects.create(made_at=made_at, user=user), parties, line_up)
    too_old = [each.pk for room in unreported(hotel) if room.period.is_too_old for each in room.people]
    if too_old:
        mark_reported(occupant_ids=too_old, user=user)


def _load_sample_tables(user: User) -> None:
    """The codes of towns and states are invented. No real one begins with a 9."""
    typed = {
        *_TOWNS.split(", "),
        *Occupant.objects.filter(birth_country="IT").values_list("birth_place", flat=True),
        *Occupant.objects.filter(country="IT").values_list("town", flat=True),
        *IdentityDocument.objects.filter(issuing_country="IT").values_list("issued_in", flat=True),
    }
    towns = {(text.partition(" (")[0], TypedTown.of(text).province) for text in typed if text.endswith(")")}
    states = {(state_names(country)[0], "ES") for country in (*country_names(), STATELESS)}
    tables = {
        PoliceTable.Kind.TOWNS: _numbered(towns, first=990_000_001),
        PoliceTable.Kind.STATES: _numbered(states, first=980_000_001),
        PoliceTable.Kind.DOCUMENTS: [CodeRow(code, name.upper()) for code, name in _DOCUMENTS.items()],
    }
    replace_tables(tables=tables, user=user, is_sample=True)


def _numbered(places: set[tuple[str, str]], *, first: int) -> list[CodeRow]:
    numbered = enumerate(sorted(places), start=first)
    return [CodeRow(str(code), name.upper(), province) for code, (name, province) in numbered]
