"""The party, board and phone number in a request's text, suggested with its dates. A clerk confirms them."""

import re
from dataclasses import dataclass, field
from datetime import date

from phonenumbers import Leniency, PhoneNumberMatcher

from inquiries.intake.mail_language import language_of
from inquiries.intake.number_words import NUMBER, number
from inquiries.intake.stay_dates import AFTER_A_DAY, stay_dates
from reservations.child_ages import ADULT_AGE, MAX_CHILDREN, UNKNOWN_AGE
from resort_core.text import fold

_LETTERS_READ = 10_000
_ADULTS = r"(?:adults?|grown-ups|erwachsene[nr]?|erw\b|adult[oi])"
_PERSONS = r"(?:people|persons?|guests|personen|pers\b|persone|pax)"
_CHILD = (
    r"(?:child(?:ren)?|kids?|bab(?:y|ies|ys)|toddlers?|sons?|daughters?|\w*kind(?:ern?)?|sohne?n?|tochtern?"
    r"|bambin[oaie]|bimb[oaie]|figli[oae]?|ragazz[oaie]|neonat[oa])\b(?![ '’-]*(?:club|menu|pool))"
)
_COUPLE = re.compile(
    r"\b(?:my (?:wife|husband|partner|girlfriend|boyfriend)|(?:two|both) of us|a couple\b(?! of)"
    r"|zu zweit|ehepaar|meine?[mr]? (?:frau|mann|partner(?:in)?|freund(?:in)?)"
    r"|mia moglie|mio marito|mi[ao] compagn[ao]|(?:una )?coppia)\b"
)
_ALONE = re.compile(r"\b(?:single room|just me|on my own|einzelzimmer|allein|singola|da sol[oa])\b")
_HEADCOUNT = re.compile(
    rf"\b({NUMBER}) {_PERSONS}|\b(?:family of|we are|wir sind|siamo in|saremo in) ({NUMBER})\b"
)
_AGE = rf"(?!a\b|an\b|ein\w|un[oa]\b){NUMBER}\b(?!{AFTER_A_DAY})"
_AGES = rf"{_AGE}(?: ?(?:,|\+|&|/|and|und|u\.|ed?)(?: ?(?:and|und|e) )? ?{_AGE})*"
_YEARS = r"(?:years?|yrs?|yo|y\.o|jahren?|j|jahrig\w*|ann[oi])"
_AGE_LIST = re.compile(
    rf"\b(?:aged?|ages|alter(?: von)?|eta)\b(?: (?:of|der|dei|del) (?:the )?{_CHILD})?:? ?"
    rf"({_AGES})(?! ?(?:months?|monat|mes[ei]))"
    rf"|(?<!for )(?<!seit )(?<!vor )(?<!da )(?<![\d.])\b({_AGES})[ -]?{_YEARS}\b(?! (?:ago|fa)\b)"
    rf"|{_CHILD} ?\(({_AGES})\)"
    rf"|{_CHILD},? (?=\d+ (?:and|und|e) \d)({_AGES})(?! ?{_ADULTS})"
)
# A pet's age, and the months of "2 years and 6 months".
_NO_CHILD = re.compile(
    rf"\b(?:dog|hund|cane)\b\D{{0,12}}\d+ {_YEARS}"
    r"|(?:(?<=years)|(?<=jahre)|(?<=anni)) (?:and|und|e) \d+ (?:months|monate|mesi)\b"
)
_AS_IN_A_FORM = re.compile(rf"(?<!\d )(?<!\d)\b{_ADULTS} \d+,? {_CHILD} \d")
_MONTHS_OLD = re.compile(
    rf"\b({NUMBER})[ -]?(?:months?[ -]old|monate alt|mesi\b)"
    rf"|{_CHILD}[^.]{{0,20}}?\b({NUMBER}) (?:months|monaten?)"
)
_BOARDS = {
    "AI": r"all[ -]inclusive|tutto compreso",
    "FB": r"full[ -]board|vollpension|pensione completa",
    "HB": r"half[ -]board|halbpension|mezza pensione|\bhp\b",
    "BB": r"breakfast|fruhstuck|colazione|\bb&b\b",
}
# Only a number that is called one counts: a date such as 02.08.2025 could be dialled too.
_PHONE_LABEL = re.compile(r"\b(?:tel(?:efono?|ephone)?|phone|mobile?|handy|cell(?:ulare)?)\b\.?:?\s*")
_LONGEST_PHONE = 30
# A guest from abroad may leave out the country code. Germany's numbers have any length, so these fit there.
_COUNTRY_OF_ANY_LENGTH = "DE"


@dataclass
class Suggestion:
    arrival: date | None = None
    departure: date | None = None
    adults: int | None = None
    children_ages: list[int] = field(default_factory=list)
    board: str = ""
    language: str = ""
    phone: str = ""


def unquoted(text: str) -> str:
    """Without the earlier mail that a reply repeats."""
    return re.sub(r"(?m)^>.*", "", text).strip()


def suggest(written: str, today: date, country: str) -> Suggestion:
    """A phone number without a country code is read as one of `country`."""
    lines = [" ".join(line.split()) for line in fold(written[:_LETTERS_READ]).splitlines()]
    phones = _phones("\n".join(lines), country)
    text = " ".join(filter(None, lines))
    for phone in phones:
        # Its digits must not be read as dates or ages.
        text = text.replace(phone, "")
    if _AS_IN_A_FORM.search(text):
        text = re.sub(rf"\b({_ADULTS}|{_CHILD}) (?=\d)", r"\1: ", text)
    mentions_children = re.search(rf"\b(?:{_CHILD}|famil)", text)
    ages = _children(_NO_CHILD.sub("", text)) if mentions_children else []
    boards = [code for code, pattern in _BOARDS.items() if re.search(pattern, text)]
    arrival, departure = stay_dates(text, today)
    return Suggestion(
        arrival=arrival,
        departure=departure,
        adults=_adults(text, len(ages)),
        children_ages=ages,
        board=boards[0] if boards else "",
        language=language_of(written),
        phone=phones[0] if phones else "",
    )


def _phones(text: str, country: str) -> list[str]:
    """A number ends with its line, because the next may begin with a date or with "2 adults"."""
    phones = []
    for label in _PHONE_LABEL.finditer(text):
        following = text[label.end() : label.end() + _LONGEST_PHONE]
        line = following.partition("\n")[0]
        if phone := _leading_phone(line, country) or _leading_phone(line, _COUNTRY_OF_ANY_LENGTH):
            phones.append(phone)
    return phones


def _leading_phone(line: str, country: str) -> str:
    first = next(iter(PhoneNumberMatcher(line, country, Leniency.POSSIBLE)), None)
    return first.raw_string if first and first.start == 0 else ""


def _count(noun: str, text: str) -> int | None:
    """As in a form, or as in a sentence."""
    as_in_a_form = re.search(rf"\b{noun}: ?(\d{{1,3}})\b(?! ?{_YEARS})", text)
    found = as_in_a_form or re.search(rf"\b({NUMBER}) ?{noun}", text)
    return number(found[1]) if found else None


def _adults(text: str, children: int) -> int | None:
    if adults := _count(_ADULTS, text):
        return adults
    if found := _HEADCOUNT.search(text):
        heads = number(found[1] or found[2])
        # "2 people and a child" counts the child apart; "4 people, 2 of them children" does not.
        is_apart = re.match(r"\w*,? ?(?:and|plus|\+|with|und|mit|e|piu|con)\b", text[found.end() :])
        if found[2] in ("a", "an", "ein", "eine"):
            return 2 if _COUPLE.search(text) else None
        return heads if is_apart or heads <= children else heads - children
    if _COUPLE.search(text):
        return 2
    return 1 if _ALONE.search(text) else None


def _children(text: str) -> list[int]:
    """A child whose age is not given is still counted."""
    ages = []
    for found in _AGE_LIST.finditer(text):
        # Each spelling has a group of its own.
        listed = next(filter(None, found.groups()))
        ages += [number(word) for word in re.findall(rf"\b{NUMBER}\b", listed)]
    ages += [number(found[1] or found[2]) // 12 for found in _MONTHS_OLD.finditer(text)]
    ages = [age for age in ages if age < ADULT_AGE]
    count = _count(_CHILD, text) or 0
    # The count is of them all only if children are mentioned once.
    if count and len(re.findall(rf"\b{_CHILD}", text)) == 1:
        ages = ages[:count]
    return [*ages, *[UNKNOWN_AGE] * (count - len(ages))][:MAX_CHILDREN]
