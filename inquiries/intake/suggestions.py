"""What a request's text seems to ask for. A clerk confirms it."""

import re
from dataclasses import dataclass, field
from datetime import date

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
_COMMON_WORDS = {
    "en": "the and we for would with from you our have please hello dear thanks arrival adults",
    "de": "und wir fur mit vom bis ein eine sehr bitte ich hallo zimmer grusse anreise erwachsene",
    "it": "per con dal al una vorrei siamo camera grazie buongiorno saluti di adulti arrivo vorremmo",
}
_PHONE = re.compile(
    r"\b(?:tel(?:efono?|ephone)?|phone|mobile?|handy|cell(?:ulare)?)\b\.?:? ?(\+?\d[\d ()/-]{5,22}\d)"
)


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


def suggest(text: str, today: date) -> Suggestion:
    text = " ".join(fold(text[:_LETTERS_READ]).split())
    phone = _PHONE.search(text)
    text = _PHONE.sub("", text)
    if _AS_IN_A_FORM.search(text):
        text = re.sub(rf"\b({_ADULTS}|{_CHILD}) (?=\d)", r"\1: ", text)
    ages = _children(_NO_CHILD.sub("", text)) if re.search(rf"\b(?:{_CHILD}|famil)", text) else []
    boards = [code for code, pattern in _BOARDS.items() if re.search(pattern, text)]
    return Suggestion(
        *stay_dates(text, today),
        _adults(text, len(ages)),
        ages,
        boards[0] if boards else "",
        _language(text),
        phone[1] if phone else "",
    )


def _count(noun: str, text: str) -> int | None:
    """As in a form, or as in a sentence."""
    found = re.search(rf"\b{noun}: ?(\d{{1,3}})\b(?! ?{_YEARS})", text) or re.search(
        rf"\b({NUMBER}) ?{noun}", text
    )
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
    return 2 if _COUPLE.search(text) else 1 if _ALONE.search(text) else None


def _children(text: str) -> list[int]:
    """A child whose age is not given is still counted."""
    lists = (next(filter(None, found.groups())) for found in _AGE_LIST.finditer(text))
    ages = [number(word) for ages in lists for word in re.findall(rf"\b{NUMBER}\b", ages)]
    ages += [number(found[1] or found[2]) // 12 for found in _MONTHS_OLD.finditer(text)]
    ages = [age for age in ages if age < ADULT_AGE]
    count = _count(_CHILD, text) or 0
    # The count is of them all only if children are mentioned once.
    if count and len(re.findall(rf"\b{_CHILD}", text)) == 1:
        ages = ages[:count]
    return [*ages, *[UNKNOWN_AGE] * (count - len(ages))][:MAX_CHILDREN]


def _language(text: str) -> str:
    words = set(re.findall(r"\w+", text))
    hits = {language: len(words & set(common.split())) for language, common in _COMMON_WORDS.items()}
    return max(hits, key=hits.__getitem__) if max(hits.values()) > 1 else ""
