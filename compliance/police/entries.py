"""One person's entry in the police's file: what it lacks, and its record."""

import re
from functools import cached_property

from compliance.models.police import GuestType, PoliceCode
from compliance.police import alloggiati
from compliance.police.codes import PoliceCodes, not_in_tables, town_not_found
from compliance.police.states import ITALY
from compliance.police.towns import NoTown
from compliance.police.unreported import ReportedSpan
from reservations.models import IdentityDocument, Occupant
from reservations.occupants.person import Detail, Person
from reservations.occupants.required_details import missing_of
from resort_core.countries import country_names
from resort_core.models import Property
from resort_core.phrases import Phrase

# The statistics want these, but the police do not.
_RESIDENCE = (Detail.COUNTRY, Detail.TOWN)
_NAME_LENGTHS = {Detail.SURNAME: alloggiati.SURNAME_LENGTH, Detail.GIVEN_NAMES: alloggiati.GIVEN_NAMES_LENGTH}
# Italy's electronic identity card has a code of its own, and is known by its number.
_ELECTRONIC_CARD = "IDELE"
_ELECTRONIC_NUMBER = re.compile(r"[A-Z]{2}[0-9]{5}[A-Z]{2}")

_Found = PoliceCode | NoTown | None


class PoliceEntry:
    def __init__(
        self, hotel: Property, occupant: Occupant, period: ReportedSpan, codes: PoliceCodes | None
    ) -> None:
        """Without `codes`, nothing is looked up."""
        self.hotel = hotel
        self.occupant = occupant
        self.period = period
        self.codes = codes
        self.person = Person.of(occupant)

    @property
    def can_lead(self) -> bool:
        return not self.own_problems and not self.document_problems

    @cached_property
    def own_problems(self) -> list[Phrase]:
        """What keeps them out of a file, whatever their place in the party."""
        return _as_sentence(self._own_gaps) + self._own_faults

    @cached_property
    def document_problems(self) -> list[Phrase]:
        """What keeps them from being a head or a single guest."""
        return _as_sentence(self._document_gaps) + self._document_faults

    @property
    def problems_as_head(self) -> list[Phrase]:
        """Both kinds, with all that is missing in one sentence."""
        return _as_sentence(self._own_gaps + self._document_gaps) + self._own_faults + self._document_faults

    @property
    def _own_gaps(self) -> list[Detail | Phrase]:
        entered = [Detail.SEX] if self.person.sex else []
        return [detail for detail in self._missing if not detail.is_of_document and detail not in entered]

    @property
    def _document_gaps(self) -> list[Detail | Phrase]:
        if not self.person.document:
            return [Phrase("a document")]
        return [detail for detail in self._missing if detail.is_of_document]

    @property
    def _own_faults(self) -> list[Phrase]:
        problems = []
        if self.person.sex == Occupant.Sex.OTHER:
            problems.append(Phrase("The police's file has only male and female."))
        for detail in _NAME_LENGTHS:
            name = self.person.value(detail)
            if name and not (alloggiati.is_latin(name) and alloggiati.plain_name(name)):
                problems.append(_not_latin(detail))
        return problems + self._not_found(of_document=False)

    @property
    def _document_faults(self) -> list[Phrase]:
        problems = []
        number = self.person.document.number
        plain = alloggiati.plain_document_number(number)
        if number and not (alloggiati.is_latin(number) and plain):
            problems.append(_not_latin(Detail.DOCUMENT_NUMBER))
        elif len(plain) > alloggiati.NUMBER_LENGTH:
            most = alloggiati.NUMBER_LENGTH
            problems.append(Phrase("The document number has over {most} letters and digits.", most=most))
        return problems + self._not_found(of_document=True)

    @property
    def cut_names(self) -> list[Phrase]:
        return [
            Phrase("The file cuts the {detail} after {length} letters.", detail=detail, length=length)
            for detail, length in _NAME_LENGTHS.items()
            if len(alloggiati.plain_name(self.person.value(detail))) > length
        ]

    def record(self, guest_type: GuestType) -> alloggiati.Record:
        """For an entry without problems."""
        person = self.person
        assert person.born_on
        found = {detail: row for detail, row in self._looked_up.items() if isinstance(row, PoliceCode)}
        town = found.get(Detail.BIRTH_PLACE, PoliceCode())
        document = {}
        if not guest_type.is_member:
            place = found.get(Detail.DOCUMENT_ISSUED_IN) or found[Detail.DOCUMENT_ISSUING_COUNTRY]
            document = {
                "document_kind": found[Detail.DOCUMENT_KIND].code,
                "document_number": person.document.number,
                "issued_in": place.code,
            }
        return alloggiati.Record(
            guest_type=guest_type.value,
            arrival=self.period.arrival,
            days=self.period.days,
            surname=person.surname,
            given_names=person.given_names,
            is_male=person.sex == Occupant.Sex.MALE,
            born_on=person.born_on,
            birth_town=town.code,
            birth_province=town.province,
            birth_state=found[Detail.BIRTH_COUNTRY].code,
            citizenship=found[Detail.CITIZENSHIP].code,
            **document,
        )

    @cached_property
    def _missing(self) -> list[Detail]:
        missing = missing_of(self.hotel, self.person, is_head=True)
        return [detail for detail in missing if detail not in _RESIDENCE]

    @cached_property
    def _looked_up(self) -> dict[Detail, _Found]:
        """The details that are entered and need a code."""
        if not (codes := self.codes):
            return {}
        person = self.person
        countries = (Detail.BIRTH_COUNTRY, Detail.CITIZENSHIP, Detail.DOCUMENT_ISSUING_COUNTRY)
        found: dict[Detail, _Found] = {detail: codes.state(person.value(detail)) for detail in countries}
        if person.birth_country == ITALY and person.born_on:
            found[Detail.BIRTH_PLACE] = codes.town_or_why_not(person.birth_place, on=person.born_on)
        if person.document.issuing_country == ITALY:
            found[Detail.DOCUMENT_ISSUED_IN] = codes.town_or_why_not(person.document.issued_in)
        if Detail.DOCUMENT_POLICE_KIND not in self._missing:
            found[Detail.DOCUMENT_KIND] = self._document_kind(codes)
        return {detail: row for detail, row in found.items() if person.value(detail)}

    def _document_kind(self, codes: PoliceCodes) -> PoliceCode | None:
        document = self.person.document
        is_electronic = (
            document.kind == IdentityDocument.Kind.IDENTITY_CARD
            and document.issuing_country == ITALY
            and _ELECTRONIC_NUMBER.fullmatch(alloggiati.plain_document_number(document.number))
        )
        usual = codes.document(document.kind, document.police_kind)
        return codes.documents.get(_ELECTRONIC_CARD, usual) if is_electronic else usual

    def _not_found(self, *, of_document: bool) -> list[Phrase]:
        problems = []
        for detail, row in self._looked_up.items():
            if detail.is_of_document != of_document or isinstance(row, PoliceCode):
                continue
            text = self.person.value(detail)
            if row:
                problems.append(town_not_found(detail, text, row))
            else:
                code = self.person.document.police_kind if detail == Detail.DOCUMENT_KIND else ""
                problems.append(not_in_tables(detail, code or country_names().get(text, text)))
        return problems


def _as_sentence(gaps: list[Detail | Phrase]) -> list[Phrase]:
    return [Phrase("Missing: {details}.", details=gaps)] if gaps else []


def _not_latin(detail: Detail) -> Phrase:
    return Phrase("Type the {detail} in Latin letters, as the document has it.", detail=detail)
