from dataclasses import replace
from datetime import date

from reservations import catalogue
from reservations.edits import at_the_desk
from reservations.imports.changes import Change, Changer, stay_notes
from reservations.imports.duplicates import find_twins
from reservations.imports.entered_stays import difference, entered_stays
from reservations.imports.further_rooms import follow_stored_rooms
from reservations.imports.hotel_matches import GuestList, Inventory
from reservations.imports.layouts import FIELDS_OF_COLUMN, PUBLISHED
from reservations.imports.new_rows import stage_new
from reservations.imports.portals import Listings
from reservations.imports.presets import LAYOUTS
from reservations.imports.room_assignment import Claim, Rehousing, give_rooms, make_way
from reservations.imports.rows import StayRow, status_on
from reservations.imports.stored_rows import COMPARED, GUEST_FIELDS, with_stored
from reservations.imports.summary import facts, list_misfits, note_oddities
from reservations.models import Feed, Reservation, Stay
from resort_channels.ical.blocks import give_listed_rooms, link_to_stays
from resort_core.bulk_writes import batches
from resort_core.business_date import calendar_date
from resort_core.imports import revisions
from resort_core.imports.importer import Importer, refuse_other_source
from resort_core.imports.report import Report
from resort_core.imports.revisions import Overwrite
from resort_core.imports.staged_edits import Edits
from resort_core.imports.staging import BATCH_ROWS, publishing, refresh_statistics
from resort_core.models import Import
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.layout import BadCell
from resort_core.tables.reader import Table
from resort_core.text import keyword

MAX_NIGHTS = 10_000_000
MAX_ROOM_TYPES = 200


class ReservationImporter(Importer[StayRow]):
    layouts = LAYOUTS

    def plan(self, table: Table[StayRow]) -> Report:
        if sum(row.length for row in table.rows) > MAX_NIGHTS:
            raise Refusal(
                f"The file has more than the limit of {MAX_NIGHTS:,} nights. Split it, say by year."
            )
        self.source = self.source_of(table)
        self.inventory = Inventory()
        self.new: list[StayRow] = []
        self.changes: list[Change] = []
        # Unchanged stays whose room was taken or missing last time. It may be free now.
        self.still_waiting: list[Claim] = []
        self.edits = Edits(Reservation)
        knows_arrivals = any(row.status == Stay.Status.IN_HOUSE for row in table.rows)
        report = Report(notices=table.notices)
        for reference in follow_stored_rooms(table.rows, self.source, table.renamed):
            report.conflicts.add(f"{reference}: its booking no longer has this room. Cancel it at the desk.")
        self._match_portals(table, report)
        self._leave_out_twins(table, report)
        # What the file has no column for keeps its stored value.
        given = {name for column in table.header.positions for name in FIELDS_OF_COLUMN.get(column, [column])}
        kept = [name for name in COMPARED if name not in given | {"reference", "arrival", "departure"}]
        rows = []
        unrelated = 0
        calendar_day = calendar_date(self.hotel)
        for place, (row, stored) in enumerate(with_stored(table.rows, self.source)):
            if place % BATCH_ROWS == 0:
                self.progress("Comparing with the stored reservations", place / len(table.rows))
            if stored:
                row = _completed(row, stored.row, kept, self.hotel.business_date)
            try:
                _check_against_calendar(row, calendar_day)
            except BadCell as bad:
                table.reject(row.number, bad)
                continue
            said = row.status
            today = self.hotel.business_date
            row.status = status_on(row, today, knows_arrivals=knows_arrivals)
            if row.status != said:
                report.notices.add("With a status worked out from the dates", row.reference)
            if {Stay.Status.CONFIRMED.value: row.arrival, Stay.Status.IN_HOUSE.value: row.departure}.get(
                row.status, today
            ) < today:
                report.notices.add("Should have arrived or left, so listed as overdue", row.reference)
            self.inventory.match(row, report.notices)
            note_oddities(row, report.notices)
            rows.append(row)
            if stored is None:
                self.new.append(row)
            elif not (change := Change(row, stored, stored.guest_id)).differences:
                report.unchanged += 1
                if stored.is_unhoused and row.room:
                    self.still_waiting.append(
                        self.inventory.claim(row, stored.reservation_id, stored.stay_id, row.room)
                    )
            else:
                unrelated += _is_another_booking(change)
                self._plan_change(change, report)
        table.rows = rows
        if table.header.layout is PUBLISHED and unrelated > 1:
            raise ChoiceNeeded(
                f"{unrelated:,} rows stand for other bookings than last time. In this layout a row's "
                f"place is its "
                "reference, so add rows only at the end. If this is another hotel's file, name its source.",
                option="source",
            )
        refuse_other_source(matched=len(rows) - len(self.new), unrelated=unrelated, source=self.source)
        if len(self.inventory.types) > MAX_ROOM_TYPES:
            raise Refusal(
                f"There would be over {MAX_ROOM_TYPES} room types. Is the right column chosen for them?"
            )
        report.added = len(self.new)
        report.changed = len(self.changes)
        report.facts = facts(rows, self.hotel.currency)
        return report

    def write(self, batch: Import, report: Report) -> None:
        guests = GuestList(batch)
        self.inventory.stage_new_types([*self.new, *(change.row for change in self.changes)], batch)
        new_claims = self._stage_new(guests, batch, report)
        rehousing = Rehousing(self.edits, self.hotel.business_date)
        with self.edits.staged():
            self._stage_changes(rehousing, guests, batch, report)
            if len(self.new) + len(self.changes) > BATCH_ROWS // 10:
                refresh_statistics()
            self.progress("Publishing", 0)
            with self.edits.applied(at_the_desk(), batch.user) as overtaken, publishing(batch):
                self._record_matches()
                catalogue.changed()
                changed = self._leave_out(overtaken, batch, report)
                link_to_stays(self.hotel, list(Feed.objects.all()))
                self._give_rooms(
                    [*rehousing.coming_claims(changed), *self._waiting_claims(), *new_claims], batch, report
                )
                give_listed_rooms(self.hotel)
                self.after_changes()
        list_misfits(report)

    def after_changes(self) -> None:
        """For the layers above to follow suit, inside the publishing transaction."""

    def _match_portals(self, table: Table[StayRow], report: Report) -> None:
        """Gives listings their rooms, and leaves out what staff have entered already."""
        self.listings = Listings(self.hotel, table.rows)
        export = table.header.layout.source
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

    def _leave_out_twins(self, table: Table[StayRow], report: Report) -> None:
        twins = find_twins(table.rows, self.source, self.options.look_alikes)
        for row in table.rows if twins else ():
            if twin := twins.get(row.reference):
                known_as = f" (the portal's number is {row.portal_code})" if row.portal_code else ""
                line = f"Row {row.number}, {row.reference}{known_as}: here as {twin}"
                report.twins.add(f"{line}.")
                report.twin_ids.append(twin.reservation_id)
                if differs := difference(row, twin):
                    report.conflicts.add(f"{line}, and {differs}.")
        table.rows = [row for row in table.rows if row.reference not in twins]

    def _stage_new(self, guests: GuestList, batch: Import, report: Report) -> list[Claim]:
        """Returns the claims on rooms that have to wait for the lock."""
        today = self.hotel.business_date
        # In date order, each batch touches few pages of the nights' index.
        self.new.sort(key=lambda row: row.arrival)
        coming = []
        for index, rows in enumerate(batches(self.new, BATCH_ROWS)):
            self.progress("Storing the reservations", index * BATCH_ROWS / len(self.new))
            claims = stage_new(
                rows,
                source=self.source,
                guests=guests,
                inventory=self.inventory,
                hotel=self.hotel,
                batch=batch,
            )
            if index == 0 and len(self.new) > BATCH_ROWS:
                refresh_statistics()
            finished = [claim for claim in claims if claim.departure < today]
            give_rooms(finished, today, report.notices, batch_id=batch.pk)
            coming += [claim for claim in claims if claim.departure >= today]
        return coming

    def _stage_changes(self, rehousing: Rehousing, guests: GuestList, batch: Import, report: Report) -> None:
        changer = Changer(self.edits, rehousing, self.inventory, self.hotel, batch)
        # In the order in which they are stored, publishing touches each page of a table once.
        self.changes.sort(key=lambda change: change.stored.stay_id)
        for index, changes in enumerate(batches(self.changes, 900)):
            self.progress("Preparing the changes", index * 900 / len(self.changes))
            renamed = [change for change in changes if not GUEST_FIELDS.keys().isdisjoint(change.differences)]
            for change, guest_id in zip(renamed, guests.stage([c.row for c in renamed]), strict=True):
                change.guest_id = guest_id
            changer.stage(changes)
        rehousing.settle_the_past(report.notices)
        self.edits.seal()

    def _record_matches(self) -> None:
        for pk, listing in self.listings.learnt.items():
            Feed.objects.filter(pk=pk).update(listing=listing)
        for code, stay in self.entered.items():
            Reservation.objects.filter(pk=stay.reservation_id).update(portal_code=code)

    def _leave_out(self, overtaken: set[int], batch: Import, report: Report) -> set[int]:
        """A clerk has got to these since the plan was made. Returns the ids of those that did change."""
        rows = {change.stored.reservation_id: change.row for change in self.changes}
        for pk in sorted(overtaken):
            report.conflicts.add(f"Row {rows[pk].number}, {rows[pk].reference}: changed during the import.")
        revisions.forget(batch, overtaken)
        report.changed -= len(overtaken)
        return rows.keys() - overtaken

    def _waiting_claims(self) -> list[Claim]:
        waiting = Stay.objects.filter(reservation__staff_changed_at=None, status__in=Stay.LIVE, room=None)
        waiting_ids = set(waiting.exclude(unhoused_because="").values_list("id", flat=True))
        return [claim for claim in self.still_waiting if claim.stay_id in waiting_ids]

    def _give_rooms(self, claims: list[Claim], batch: Import, report: Report) -> None:
        today = self.hotel.business_date
        for stay, room_id in make_way(claims, today, batch.user):
            notes = stay_notes(stay.pk, stay, stay.reservation.staff_changed_at)
            displaced = Overwrite(
                stay.reservation_id, notes=notes | {"room": room_id, "unhoused_because": ""}
            )
            revisions.record(batch, Reservation, [displaced])
        # Guests who are in the house have the first claim on a room.
        give_rooms(
            sorted(claims, key=lambda claim: claim.status != Stay.Status.IN_HOUSE), today, report.notices
        )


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
    if values.get("children_ages"):
        # The ages stand while the file counts as many children. It may count the babies among them.
        if len(values["children_ages"]) == values.get("children", row.children) + row.babies:
            values |= {"children": stored.children, "babies": stored.babies}
        elif (values.get("children", row.children), values.get("babies", row.babies)) != (
            stored.children,
            stored.babies,
        ):
            del values["children_ages"]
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


def _is_another_booking(change: Change) -> bool:
    """A value that was missing before contradicts nothing."""
    differences = {name for name in change.differences if getattr(change.stored.row, name) not in ("", None)}
    return len(differences) > 2 and bool(differences & {"booked_on", "guest_name"})
