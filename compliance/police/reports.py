"""Making a file, marking people as reported by hand, and taking reports back."""

from collections.abc import Collection
from datetime import date

from django.db.models import Max
from django.utils import timezone

from compliance.models.police import GuestType, PoliceBatch, PoliceLine, PoliceReport, PoliceSettings
from compliance.police import alloggiati
from compliance.police.audit_events import PoliceStartChanged
from compliance.police.codes import require_tables
from compliance.police.line_up import LineUp
from compliance.police.parties import GuestParty
from compliance.police.unreported import Periods, ReportedSpan, RoomDue, unreported
from reservations import lock
from reservations.models import Occupant
from resort_core import audit
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def make_file(*, user: User | None, occupant_ids: Collection[int] | None = None) -> PoliceBatch:
    """Of those persons, or of all who are ready. Parties beyond the file's limit wait for the next."""
    with lock.locked_hotel() as hotel:
        require_tables()
        line_up = LineUp(hotel)
        chosen = [each for each in line_up.ready if occupant_ids is None or each.pk in occupant_ids]
        if occupant_ids is not None and len(chosen) < len(set(occupant_ids)):
            raise _list_changed()
        if not chosen:
            raise _nobody()
        parties = line_up.parties_of(chosen)
        for party in parties:
            if not line_up.entries[party.head].can_lead:
                raise Refusal(
                    "police_member_without_head",
                    "No file was made. {name} has no document, and can go only with the head of the party.",
                    name=party.head.name,
                )
        batch = PoliceBatch.objects.create(made_at=timezone.now(), user=user)
        write_lines(batch, _that_fit(parties), line_up)
        return batch


def write_lines(batch: PoliceBatch, parties: list[GuestParty], line_up: LineUp) -> None:
    """A step of making a file. The parties are complete."""
    lines = []
    for party in parties:
        for occupant, guest_type in party.with_types():
            entry = line_up.entries[occupant]
            report = _report(batch, occupant, entry.period, guest_type)
            text = alloggiati.line_of(entry.record(guest_type))
            lines.append(
                PoliceLine(report=report, occupant=occupant, document=party.head.document, text=text)
            )
    PoliceReport.objects.bulk_create(line.report for line in lines)
    PoliceLine.objects.bulk_create(lines)


def mark_reported(
    *, occupant_ids: Collection[int], not_entered_in: Collection[int] = (), user: User | None
) -> PoliceBatch:
    """`not_entered_in` are stays. Their missing people get empty rows, which can still be filled in."""
    with lock.locked_hotel() as hotel:
        rooms = unreported(hotel)
        periods = {
            each: period for room in rooms for each, period in room.people.items() if each.pk in occupant_ids
        }
        with_gaps = [room for room in rooms if room.not_entered and room.stay.pk in not_entered_in]
        if len(periods) < len(set(occupant_ids)) or len(with_gaps) < len(set(not_entered_in)):
            raise _list_changed()
        for room in with_gaps:
            periods |= _empty_occupants(hotel, room)
        if not periods:
            raise _nobody()
        batch = PoliceBatch.objects.create(made_at=timezone.now(), user=user, is_by_hand=True)
        PoliceReport.objects.bulk_create(_report(batch, each, period) for each, period in periods.items())
        return batch


def take_back(*, batch: PoliceBatch, report_ids: Collection[int] | None = None, user: User | None) -> int:
    """Those reports or all, and with a head its members. Returns how many are unreported again."""
    with lock.locked_hotel():
        ids = []
        is_head_taken = False
        for report in batch.reports.order_by("pk"):
            is_taken = report_ids is None or report.pk in report_ids
            if report.guest_type and GuestType(report.guest_type).is_member:
                is_taken = is_taken or is_head_taken
            else:
                is_head_taken = is_taken
            if is_taken:
                ids.append(report.pk)
        standing = batch.reports.filter(pk__in=ids, taken_back_at=None)
        return standing.update(taken_back_at=timezone.now(), taken_back_by=user)


def file_content(batch: PoliceBatch) -> bytes | None:
    """As it was made. None once a line has gone with its document or its person."""
    lines = list(batch.reports.order_by("pk").values_list("line__text", flat=True))
    is_whole = all(line and line.isascii() and len(line) == alloggiati.LINE_LENGTH for line in lines)
    return alloggiati.file_of(lines) if lines and is_whole else None


def set_start(*, starts_on: date, user: User | None) -> None:
    with lock.locked_hotel() as hotel:
        PoliceSettings.objects.update_or_create(defaults={"starts_on": starts_on})
        audit.record(hotel, PoliceStartChanged(starts_on), user=user)


def _that_fit(parties: list[GuestParty]) -> list[GuestParty]:
    """A party stays together, unless it is too large for any file."""
    fitting = []
    lines = 0
    for party in parties:
        del party.members[alloggiati.MOST_LINES - 1 :]
        if lines + len(party.people) <= alloggiati.MOST_LINES:
            fitting.append(party)
            lines += len(party.people)
    return fitting


def _empty_occupants(hotel: Property, room: RoomDue) -> dict[Occupant, ReportedSpan]:
    last = room.stay.occupants.aggregate(last=Max("position", default=-1))["last"]
    positions = range(last + 1, last + 1 + room.not_entered)
    added = Occupant.objects.bulk_create(Occupant(stay=room.stay, position=each) for each in positions)
    return dict.fromkeys(added, Periods(hotel).first_of(added[0]))


def _report(
    batch: PoliceBatch, occupant: Occupant, period: ReportedSpan, guest_type: str = ""
) -> PoliceReport:
    return PoliceReport(
        batch=batch,
        stay_id=occupant.stay_id,
        occupant=occupant,
        name=occupant.name,
        guest_type=guest_type,
        arrival=period.arrival,
        until=period.until,
    )


def _list_changed() -> Refusal:
    return Refusal(
        "police_list_changed",
        "Nothing was saved, because some of these persons were reported or changed in the meantime. "
        "Here is the list as it stands.",
    )


def _nobody() -> Refusal:
    return Refusal("police_nobody_chosen", "There is nobody to report. Tick at least one room.")
