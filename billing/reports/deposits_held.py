"""The report of deposits held: money that no charge had used up by the end of a day."""

from datetime import date

from django.db.models import Min, Q, Sum

from billing.folios import named_folios
from billing.journal_accounts import ADVANCES, DEPOSITS
from billing.models import Entry, Folio
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import Column, ReportTable
from reservations.models import Stay
from resort_core.bulk_writes import batches
from resort_core.duties import Duty


def deposits_held(query: ReportQuery) -> ReportTable:
    is_held = Q(account=DEPOSITS) | Q(account__startswith=ADVANCES)
    entries = Entry.objects.filter(is_held, day__lte=query.last).values_list("folio")
    sums = entries.annotate(held=Sum("amount"), since=Min("day")).filter(~Q(held=0))
    rows = []
    links = []
    held = {pk: (since, -amount) for pk, amount, since in sums}
    for folio, arrival in _by_arrival(list(held), query.last):
        since, amount = held[folio.pk]
        rows.append([folio.payer_name, folio.bill_name, arrival, since, amount])
        links.append(folio.get_absolute_url())
    notes = ["Money that charges had not used up by the end of that day."]
    if query.hotel.has(Duty.ADVANCES):
        notes.append("A deposit with an invoice counts without its tax, as in the journal.")
    return ReportTable(
        [
            Column("Payer"),
            Column("Reservation or group"),
            Column("Arrival", "day"),
            Column("Held since", "day"),
            Column("Held", "money"),
        ],
        rows,
        notes=notes,
        links=dict(enumerate(links)),
    ).with_sums()


def _by_arrival(folio_ids: list[int], day: date) -> list[tuple[Folio, date | None]]:
    """Each with its reservation's first arrival. Groups and companies have none, and sort as of `day`."""
    found = []
    for batch in batches(folio_ids, 900):
        folios = list(named_folios().filter(pk__in=batch))
        stays = Stay.objects.filter(reservation__in={folio.reservation_id for folio in folios} - {None})
        arrivals = dict(stays.values_list("reservation").annotate(Min("arrival")))
        found += [(folio, arrivals.get(folio.reservation_id)) for folio in folios]
    return sorted(found, key=lambda pair: (pair[1] or day, pair[0].pk))
