"""Who a rooming list's rows are: guests who have a room in the block, known guests, or new ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

from django.db.models import Q
from django.db.models.functions import Lower

from reservations.groups.rooming_file import RoomingRow
from reservations.models import Guest, Stay
from resort_core.text import fold

# Two spellings of one name, by difflib's ratio. An e-mail address in common needs less.
ALIKE = 0.8
ALIKE_WITH_EMAIL = 0.7


@dataclass(frozen=True)
class Guess:
    """A match that the user can turn down."""

    key: str
    sentence: str


class NameMatcher:
    """`other_people` are the keys of the guesses that the user has turned down."""

    def __init__(
        self, rows: Sequence[RoomingRow], pickups: Sequence[Stay], other_people: Collection[str]
    ) -> None:
        self.guesses: list[Guess] = []
        # By row number: the room that the row has already, and the rows that spell its name anew.
        self.stays: dict[int, Stay] = {}
        self.corrected: set[int] = set()
        # The rows that count as further guests, and the room that somebody with a like name has.
        self.lookalikes: dict[int, Stay] = {}
        self._rows = rows
        self._other_people = other_people
        self._pickups = sorted(pickups, key=lambda stay: (stay.status in Stay.RELEASED, stay.pk))
        self._match_same_names()
        self._match_alike_names()
        self._profiles = self._possible_profiles()
        self._used = {guest.pk for stay in pickups if (guest := guest_in(stay))}

    @property
    def is_whole_list(self) -> bool:
        """Rather than a few names that are sent after the others."""
        return self._covers_most(len(self.stays))

    def unlisted(self) -> list[Stay]:
        listed = set(self.stays.values())
        return [stay for stay in self._pickups if stay.status in Stay.HOLDING and stay not in listed]

    def guest_for(self, row: RoomingRow) -> Guest:
        """A known profile, which the list leaves as it is, or one that is not saved yet."""
        key = name_key(row.guest_name)
        for guest in self._profiles:
            if _shares_email(guest, row) and _ratio(name_key(guest.name), key) >= ALIKE:
                return guest
        namesakes = [guest for guest in self._profiles if name_key(guest.name) == key]
        for guest in namesakes:
            if _digits(row.phone) and _digits(row.phone) == _digits(guest.phone):
                return guest
        namesakes = [guest for guest in namesakes if guest.pk]
        if len(namesakes) == 1 and namesakes[0].pk not in self._used and not _contradicts(namesakes[0], row):
            [guest] = namesakes
            details = ", ".join(filter(None, (guest.name, guest.email, guest.phone, guest.country)))
            if self._is_accepted(
                Guess(f"known-{row.number}", f"Row {row.number} is the known guest {details}.")
            ):
                self._used.add(guest.pk)
                return guest
        guest = Guest(name=row.guest_name, search_name=fold(row.guest_name), email=row.email, phone=row.phone)
        guest.country = row.country
        guest.language = row.language
        if row.email or row.phone:
            # A guest with two rooms is one guest.
            self._profiles.append(guest)
        return guest

    def _match_same_names(self) -> None:
        by_name = defaultdict(list)
        for stay in self._pickups:
            by_name[name_key(stay.title)].append(stay)
        for row in self._rows:
            if namesakes := by_name[name_key(row.guest_name)]:
                stay = namesakes.pop(0)
                if _spells_better(row.guest_name, stay.title):
                    self._correct(row, stay)
                else:
                    self.stays[row.number] = stay

    def _match_alike_names(self) -> None:
        left = defaultdict(list)
        for stay in self.unlisted():
            left[name_key(stay.title)].append(stay)
        emails = Counter(row.email.casefold() for row in self._rows)
        rows = [row for row in self._rows if row.number not in self.stays]
        candidates = []
        for row in rows:
            key = name_key(row.guest_name)
            for name in get_close_matches(key, left, cutoff=ALIKE_WITH_EMAIL):
                for stay in left[name]:
                    guest = guest_in(stay)
                    # A tour leader's address may stand beside every name.
                    has_email = guest and _shares_email(guest, row) and emails[row.email.casefold()] == 1
                    ratio = _ratio(name, key)
                    if guest and (has_email or ratio >= ALIKE):
                        candidates.append((ratio, row, stay))
        pairs: dict[int, tuple[RoomingRow, Stay]] = {}
        paired = set()
        for _, row, stay in sorted(candidates, key=lambda candidate: -candidate[0]):
            if row.number not in pairs and stay not in paired:
                pairs[row.number] = row, stay
                paired.add(stay)
        # Among a few further names, one that is like a booked one is more likely a relative's.
        if self._covers_most(len(self.stays) + len(pairs)):
            for number in sorted(pairs):
                self._correct(*pairs[number])
        else:
            self.lookalikes = {number: stay for number, (_, stay) in pairs.items()}

    def _correct(self, row: RoomingRow, stay: Stay) -> None:
        sentence = f"“{stay.title}” is corrected to “{row.guest_name}”."
        if self._is_accepted(Guess(f"spelling-{row.number}", sentence)):
            self.stays[row.number] = stay
            self.corrected.add(row.number)

    def _covers_most(self, matched: int) -> bool:
        return 2 * matched >= sum(stay.status in Stay.HOLDING for stay in self._pickups)

    def _is_accepted(self, guess: Guess) -> bool:
        self.guesses.append(guess)
        return guess.key not in self._other_people

    def _possible_profiles(self) -> list[Guest]:
        names = set()
        for row in self._rows:
            words = fold(row.guest_name).replace(",", " ").split()
            names.add(fold(row.guest_name))
            # Surname first or last.
            names.update(" ".join(words[turn:] + words[:turn]) for turn in range(len(words)))
        # A word processor curls the apostrophe in D'Angelo.
        names |= {name.replace(*marks) for name in names for marks in (("’", "'"), ("'", "’"))}
        emails = {row.email.lower() for row in self._rows if row.email}
        guests = Guest.objects.alias(lower_email=Lower("email"))
        return list(guests.filter(Q(search_name__in=names) | Q(lower_email__in=emails)).order_by("id"))


def guest_in(stay: Stay) -> Guest | None:
    return stay.guest or stay.reservation.guest


def name_key(name: str) -> str:
    return " ".join(_words(fold(name)))


def _words(name: str) -> list[str]:
    return sorted(name.replace(",", " ").replace("’", "'").split())


def _spells_better(new: str, old: str) -> bool:
    """Of names that differ only in accents and capitals. Lists often lose the one or shout the other."""
    if _words(new.lower()) != _words(old.lower()):
        return sum(not letter.isascii() for letter in new) >= sum(not letter.isascii() for letter in old)
    changed = set(_words(new)) - set(_words(old))
    return bool(changed) and not any(word.isupper() or word.islower() for word in changed)


def _ratio(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def _shares_email(guest: Guest, row: RoomingRow) -> bool:
    return bool(row.email) and row.email.casefold() == guest.email.casefold()


def _contradicts(guest: Guest, row: RoomingRow) -> bool:
    pairs = (
        (guest.email.casefold(), row.email.casefold()),
        (_digits(guest.phone), _digits(row.phone)),
        (guest.country, row.country),
    )
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _digits(phone: str) -> str:
    """The last ones, which are the same with or without a country's code."""
    return "".join(filter(str.isdecimal, phone))[-8:]
