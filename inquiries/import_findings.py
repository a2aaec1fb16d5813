"""What the report of an inquiries import can say. See `resort_core.tables.findings`."""

from resort_core.imports.findings import RecordCount
from resort_core.phrases import Plural
from resort_core.tables.findings import Finding


class BeforeReceipt(Finding):
    wording = "is before the request was received"


class MomentInTheFuture(Finding):
    wording = "is in the future"


class InquiryWorkedOn(Finding):
    row: int
    reference: str
    fields: list[str]
    wording = "Row {row}, {reference}: differs in {fields}."


class InquiryCount(RecordCount):
    wording = Plural("{count:,} inquiry", "{count:,} inquiries")


class InquiriesByOutcome(Finding):
    inquiries: InquiryCount
    answered: int
    booked: int
    wording = "{inquiries}: {answered:,} answered, {booked:,} booked."
