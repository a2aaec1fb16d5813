from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from reservations import catalogue
from reservations.channels.blocks import give_listed_rooms, link_to_stays
from reservations.editing import at_the_desk
from reservations.housing.misfits import misfits
from reservations.importing.changes import NIGHT_COLUMNS, Change, apply_changes
from reservations.importing.entered import difference, entered_stays
from reservations.importing.house import GuestList, Inventory
from reservations.importing.layouts import FIELDS_OF_COLUMN
from reservations.importing.lodging import give_rooms
from reservations.importing.portals import Listings
from reservations.importing.presets import LAYOUTS
from reservations.importing.rows import StayRow, nights_of, status_on
from reservations.importing.stored import (
    COMPARED,
    GUEST_FIELDS,
    RESERVATION_FIELDS,
    STAY_FIELDS,
    model_values,
    with_stored,
)
from reservations.models import Feed, Night, Reservation, Stay
from resort.core.bulk import batches, insert_records, insert_rows
from resort.core.business_date import calendar_date
from resort.core.errors import ChoiceNeeded, Refusal
from resort.core.importing.importer import Importer, refuse_other_source
from resort.core.importing.report import Report
from resort.core.importing.staging import BATCH_ROWS, publishing, refresh_statistics
from resort.core.models import Import, Property
from resort.core.money import round_money
from resort.core.tables.layout import BadCell, Notices
from resort.core.tables.reader import Table
from resort.core.text import keyword, plural

MAX_NIGHTS = 10_000_000
MAX_ROOM_TYPES = 200


class ReservationImporter(Importer[StayRow]):
    layouts = LAYOUTS

    def plan(self, table: Table[StayRow]) -> Report:
        if sum(row.length for row in table.rows) > MAX_NIGHTS:
            raise Refusal(
                f"The file has more than the limit of {MAX_NIGHTS:,} nights. Split it, say by year."
            )
        self.source, self.inventory = self.source_of(table), Inventory()
        self.new: list[StayRow] = []
        self.changes: list[Change] = []
        # Unchanged stays whose room was taken or missing last time. It may be free now.
        self.still_waiting: list[tuple[StayRow, int]] = []
        knows_arrivals = any(row.status == Stay.Status.IN_HOUSE for row in table.rows)
        report = Report(notices=table.notices)
        self._match_portals(table, report)
        # What the file has no column for keeps its stored value.
        given = {name for column in table.header.positions for name in FIELDS_OF_COLUMN.get(column, [column])}
        kept = [name for name in COMPARED if name not in given | {"reference", "arrival", "departure"}]
        rows, unrelated, calendar_day = [], 0, calendar_date(self.house)
        for place, (row, stored) in enumerate(with_stored(table.rows, self.source)):
            if place % BATCH_ROWS == 0:
                self.progress("Comparing with the stored reservations", place / len(table.rows))
            if stored:
                row = _completed(row, stored.row, kept, self.house.business_date)
            try:
                _check_against_calendar(row, calendar_day)
            except BadCell as bad:
                table.reject(row.number, bad)
                continue
            said, today = row.status, self.house.business_date
            row.status = status_on(row, today, knows_arrivals=knows_arrivals)
            if row.status != said:
                report.notices.add("With a status worked out from the dates", row.reference)
            if {Stay.Status.CONFIRMED.value: row.arrival, Stay.Status.IN_HOUSE.value: row.departure}.get(
                row.status, today
            ) < today:
                report.notices.add("Should have arrived or left, so listed as overdue", row.reference)
            self.inventory.match(row, report.notices)
            _note_oddities(row, report.notices)
            rows.append(row)
            if stored is None:
                self.new.append(row)
            elif not (change := Change(row, stored, stored.guest_id)).differences:
                report.unchanged += 1
                if stored.is_unhoused:
                    self.still_waiting.append((row, stored.stay_id))
            else:
                unrelated += _is_another_booking(change)
                self._plan_change(change, report)
        table.rows = rows
        if not table.header.layout.unique and unrelated > 1:
            raise ChoiceNeeded(
                f"{unrelated:,} rows stand for other bookings than last time. In this layout a row's "
                f"place is its "
                "reference, so add rows only at the end. If this is another hotel's file, name its source.",
                "source",
            )
        refuse_other_source(matched=len(rows) - len(self.new), unrelated=unrelated, source=self.source)
        if len(self.inventory.types) > MAX_ROOM_TYPES:
            raise Refusal(
                f"There would be over {MAX_ROOM_TYPES} room types. Is the right column chosen for them?"
            )
        report.added, report.changed, report.facts = len(self.new), len(self.changes), self._facts(rows)
        return report

    def write(self, batch: Import, report: Report) -> None:
        today, guests = self.house.business_date, GuestList(batch)
        self.inventory.stage_new_types([*self.new, *(change.row for change in self.changes)], batch)
        # In date order, each batch touches few pages of the nights' index.
        self.new.sort(key=lambda row: row.arrival)
        needing_rooms: list[tuple[StayRow, int]] = []
        for index, rows in enumerate(batches(self.new, BATCH_ROWS)):
            self.progress("Storing the reservations", index * BATCH_ROWS / len(self.new))
            staged = list(zip(rows, self._stage(rows, guests, batch), strict=True))
            if index == 0 and len(self.new) > BATCH_ROWS:
                refresh_statistics()
            finished = [pair for pair in staged if pair[0].departure < today]
            give_rooms(finished, self.inventory, today, batch, report.notices)
            needing_rooms += [pair for pair in staged if pair[0].departure >= today]
        renamed = [change for change in self.changes if set(change.differences) & set(GUEST_FIELDS)]
        for changes in batches(renamed, BATCH_ROWS):
            for change, guest_id in zip(changes, guests.stage([c.row for c in changes]), strict=True):
                change.guest_id = guest_id
        if len(self.new) > BATCH_ROWS // 10:
            refresh_statistics()
        self.progress("Publishing", 0)
        with at_the_desk(), publishing(batch):
            for pk, listing in self.listings.learnt.items():
                Feed.objects.filter(pk=pk).update(listing=listing)
            for code, stay in self.entered.items():
                Reservation.objects.filter(pk=stay.reservation_id).update(portal_code=code)
            catalogue.changed()
            changed = self._apply_changes(batch, report)
            link_to_stays(self.house, list(Feed.objects.all()))
            waiting = Stay.objects.filter(reservation__staff_changed_at=None, status__in=Stay.LIVE, room=None)
            waiting_ids = set(waiting.exclude(unhoused_because="").values_list("id", flat=True))
            changed += [pair for pair in self.still_waiting if pair[1] in waiting_ids]
            # Guests who are in the house have the first claim on a room.
            claims = sorted(changed + needing_rooms, key=lambda pair: pair[0].status != Stay.Status.IN_HOUSE)
            for part in batches(claims, BATCH_ROWS):
                give_rooms(part, self.inventory, today, batch, report.notices)
            give_listed_rooms(self.house)
            self.after_changes()
        for misfit in misfits(Property.current()):
            report.misfits.add(f"{misfit.stay.reservation.reference}, {misfit.stay}: {misfit.reason}.")

    def after_changes(self) -> None:
        """For the layers above to follow suit, inside the publishing transaction."""

    def _match_portals(self, table: Table[StayRow], report: Report) -> None:
        """Gives listings their rooms, and leaves out what staff have entered already."""
        self.listings, export = Listings(self.house, table.rows), table.header.layout.source
        for row in table.rows:
            self.listings.place(row)
        self.entered = entered_stays(
            table.rows, {keyword(export), *self.listings.portals} - {""}, self.source
        )
        for row in table.rows if self.entered else ():
            if stay := self.entered.get(row.reference):
                names = f"{row.reference} as {stay.reservation.reference}"
                report.notices.add("Entered by staff already, so left out", names)
                if differs := difference(row, stay):
                    report.conflicts.add(f"Row {row.number}, {names}: entered by staff, and {differs}.")
        listed = {row.reference for row in table.rows} if export else set()
        further = Stay.objects.filter(reservation__source=self.source, status__in=Stay.LIVE)
        for reference in further.values_list("reservation__reference", flat=True) if export else ():
            if reference not in listed and reference.rpartition("/")[0] in listed:
                report.conflicts.add(
                    f"{reference}: its booking no longer has this room. Cancel it at the desk."
                )
        table.rows = [row for row in table.rows if row.reference not in self.entered]

    def _plan_change(self, change: Change, report: Report) -> None:
        if change.stored.is_staff_changed:
            report.conflicts.add(
                f"Row {change.row.number}, {change.row.reference}: changed by staff, and differs in "
                f"{change.summary}."
            )
        elif change.stored.row.guest_name and {"guest_name", "arrival", "departure"} <= set(
            change.differences
        ):
            report.conflicts.add(
                f"Row {change.row.number}, {change.row.reference}: another guest on other dates."
            )
        else:
            self.changes.append(change)

    def _stage(self, rows: Sequence[StayRow], guests: GuestList, batch: Import) -> list[int]:
        reservation_ids = insert_records(
            Reservation,
            [
                {
                    "batch_id": batch.pk,
                    "source": self.source,
                    "reference": row.reference,
                    "guest_id": guest_id,
                }
                | model_values(row, RESERVATION_FIELDS)
                for row, guest_id in zip(rows, guests.stage(rows), strict=True)
            ],
        )
        stay_ids = insert_records(
            Stay,
            [
                {"batch_id": batch.pk, "reservation_id": reservation_id}
                | self.inventory.type_ids(row)
                | model_values(row, STAY_FIELDS)
                for row, reservation_id in zip(rows, reservation_ids, strict=True)
            ],
        )
        nights, today = [], self.house.business_date
        for row, stay_id in zip(rows, stay_ids, strict=True):
            keys = (batch.pk, stay_id, self.inventory.night_type_id(row))
            nights += [(*keys, *night) for night in nights_of(row, today, self.house.currency)]
        insert_rows(Night, NIGHT_COLUMNS, nights)
        return stay_ids

    def _apply_changes(self, batch: Import, report: Report) -> list[tuple[StayRow, int]]:
        # A clerk may have got to one of them since the plan was made.
        edited = Reservation.objects.filter(source=self.source, staff_changed_at__isnull=False)
        edited_ids = set(edited.values_list("id", flat=True)) if self.changes else set()
        planned, self.changes = self.changes, []
        for change in planned:
            change.stored = change.stored._replace(
                is_staff_changed=change.stored.reservation_id in edited_ids
            )
            self._plan_change(change, report)
        for changes in batches(self.changes, 900):
            apply_changes(changes, self.inventory, self.house, batch)
        report.changed = len(self.changes)
        return [(change.wanting_room, change.stored.stay_id) for change in self.changes]

    def _facts(self, rows: list[StayRow]) -> list[str]:
        counts = Counter(row.status for row in rows)
        statuses = ", ".join(f"{counts[s]:,} {s.label.lower()}" for s in Stay.Status if counts[s])
        facts = [f"{plural(len(rows), 'reservation')}: {statuses}."] if rows else []
        for text, group in (("stayed", [Stay.Status.STAYED]), ("in house or to come", Stay.LIVE)):
            if chosen := [row for row in rows if row.status in group and row.length]:
                value = round_money(sum(map(_value, chosen), Decimal(0)), self.house.currency)
                nights = plural(sum(row.length for row in chosen), "night")
                facts.append(f"{nights} {text}, worth {value:,} {self.house.currency} at the file's rates.")
        return facts


def _value(row: StayRow) -> Decimal:
    return row.total_price if row.total_price is not None else (row.nightly_rate or Decimal(0)) * row.length


def _completed(row: StayRow, stored: StayRow, kept: list[str], today: date) -> StayRow:
    values = {name: getattr(stored, name) for name in kept}
    is_outdated = (
        row.arrival != stored.arrival
        or row.departure < today
        or (stored.status == Stay.Status.STAYED and row.departure > today)
    )
    if row.status or (stored.status in Stay.SOLD and is_outdated):
        values.pop("status", None)
    if "room" not in values and row.room != stored.room:
        values.pop("room_type_given", None)
    row = replace(row, **values)
    return row if row.status == Stay.Status.CANCELLED else replace(row, cancelled_on=None)


def _check_against_calendar(row: StayRow, today: date) -> None:
    if row.status == Stay.Status.STAYED and row.departure > today:
        raise BadCell("status", f"the stay is marked as over, but ends in the future, on {row.departure}")
    if row.status in (Stay.Status.IN_HOUSE, Stay.Status.NO_SHOW) and row.arrival > today:
        label = Stay.Status(row.status).label.lower()
        raise BadCell("status", f"the stay is marked as {label}, but begins in the future, on {row.arrival}")
    for name, day in (("booked_on", row.booked_on), ("cancelled_on", row.cancelled_on)):
        if day and day > today:
            raise BadCell(name, f"{day} is in the future")


def _note_oddities(row: StayRow, notices: Notices) -> None:
    oddities = {
        "Without a night, kept": not row.length,
        "With a negative rate, kept": (row.nightly_rate or 0) < 0 or (row.total_price or 0) < 0,
        "Without guests, kept": not row.adults + row.children + row.babies,
        "Without a price, counted as 0": row.nightly_rate is None and row.total_price is None,
        "Without a booking date, so of no use for learning pickup": row.booked_on is None,
        "Cancelled on an unknown date": row.status == Stay.Status.CANCELLED and not row.cancelled_on,
    }
    for text, applies in oddities.items():
        if applies:
            notices.add(text, row.reference)


def _is_another_booking(change: Change) -> bool:
    differences = set(change.differences)
    return len(differences) > 2 and bool(differences & {"booked_on", "guest_name"})
