"""What happens on a folio. An entry reads "Folio 2: ", and then its own wording."""

from resort_core.events import AuditEvent
from resort_core.wording import Fact, Phrase


class FolioName(Fact):
    """What a folio is called. It names no guest."""

    number: int
    is_master: bool = False
    is_account: bool = False

    def phrase(self) -> Phrase:
        if self.is_account:
            return Phrase("Company account")
        if self.is_master:
            return Phrase("Master folio {number}", number=self.number)
        return Phrase("Folio {number}", number=self.number)


class FolioEvent(AuditEvent, kw_only=True):
    """The base of all that `Ledger.log` takes. A bill shows its folios' entries in one list."""

    # `Ledger.log` fills it in.
    folio: FolioName | None = None

    def __str__(self) -> str:
        return f"{self.folio}: {super().__str__()}"
