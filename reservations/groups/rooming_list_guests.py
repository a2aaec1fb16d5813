"""Who a rooming list's rows are: guests who have a room in the block, known guests, or new ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from reservations.groups.rooming_list_file import RoomingRow
from reservations.guest_matching import (
    email_key,
    has_email,
    is_same_email,
    is_same_name,
    is_same_phone,
    may_have_name,
    name_key,
    name_likeness,
)
from reservations.models import Guest, Stay
from resort_core.phrases import Phrase
from resort_core.text import fold

# Two spellings of one name, by `name_likeness`. An e-mail address in common needs less.
ALIKE = 0.8
ALIKE_WITH_EMAIL = 0.7


@dataclass(frozen=True)
class Guess:
    """A match that the user can turn down."""

    key: str
    sentence: Phrase


class NameMatcher:
    """`other_people` are the keys of the guesses that the user has turned down."""

    def __init__(
        self,
        rows: Sequence[RoomingRow],
        pickups: Sequence[Stay],
        other_people: Collection[str],
        hotel_country: str,
    ) -> None:
        self.guesses: list[Guess] = []
        # By row number: the room that the row has already, and the rows that spell its name anew.
        self.stays: dict[int, Stay] = {}
        self.corrected: set[int] = set()
        # The rows that count as further guests, and the room that somebody with a like name has.
        self.lookalikes: dict[int, Stay] = {}
        self._rows = rows
        self._hotel_country = hotel_country
        self._other_people = other_people
        self._pickups = sorted(pickups, key=lambda stay: (stay.status in Stay.RELEASED, stay.pk))
        self._match_same_names()
        self._match_alike_names()
        self._profiles = self._possible_profiles()
        self._used = {stay.profile.pk for stay in pickups if stay.profile}

    @property
    def is_whole_list(self) -> bool:
        """Rather than a few names that are sent after the others."""
        return self._covers_most(len(self.stays))

    def unlisted(self) -> list[Stay]:
        listed = set(self.stays.values())
        return [stay for stay in self._pickups if stay.status in Stay.HOLDING and stay not in listed]

    def guest_for(self, row: RoomingRow) -> Guest:
        """A known profile, which the list leaves as it is, or one that is not saved yet."""
        if known := self._proven_profile(row) or self._guessed_profile(row):
            return known
        guest = Guest(
            name=row.guest_name,
            search_name=fold(row.guest_name),
            email=row.email,
            phone=row.phone,
            country=row.country,
            language=row.language,
        )
        if row.email or row.phone:
            # A guest with two rooms is one guest.
            self._profiles.append(guest)
        return guest

    def _proven_profile(self, row: RoomingRow) -> Guest | None:
        """By the e-mail address and a like name, or by the phone number and the same name."""
        for guest in self._profiles:
            if is_same_email(guest.email, row.email) and name_likeness(guest.name, row.guest_name) >= ALIKE:
                return guest
        return next((guest for guest in self._namesakes(row) if self._shares_phone(guest, row)), None)

    def _guessed_profile(self, row: RoomingRow) -> Guest | None:
        """A name alone proves nothing, so the user is asked."""
        namesakes = [guest for guest in self._namesakes(row) if guest.pk]
        if len(namesakes) != 1:
            return None
        [guest] = namesakes
        if guest.pk in self._used or self._contradicts(guest, row):
            return None
        details = [detail for detail in (guest.name, guest.email, guest.phone, guest.country) if detail]
        sentence = Phrase("Row {row} is the known guest {details}.", row=row.number, details=details)
        if not self._is_accepted(Guess(f"known-{row.number}", sentence)):
            return None
        self._used.add(guest.pk)
        return guest

    def _namesakes(self, row: RoomingRow) -> list[Guest]:
        return [guest for guest in self._profiles if is_same_name(guest.name, row.guest_name)]

    def _shares_phone(self, guest: Guest, row: RoomingRow) -> bool:
        return is_same_phone(guest.phone, row.phone, row.country or guest.country or self._hotel_country)

    def _contradicts(self, guest: Guest, row: RoomingRow) -> bool:
        """A detail that either side lacks is no contradiction."""
        has_other_email = guest.email and row.email and not is_same_email(guest.email, row.email)
        has_other_phone = guest.phone and row.phone and not self._shares_phone(guest, row)
        has_other_country = guest.country and row.country and guest.country != row.country
        return bool(has_other_email or has_other_phone or has_other_country)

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
        pairs: dict[int, tuple[RoomingRow, Stay]] = {}
        paired = set()
        for row, stay in self._alike_pairs():
            if row.number not in pairs and stay not in paired:
                pairs[row.number] = row, stay
                paired.add(stay)
        # Among a few further names, one that is like a booked one is more likely a relative's.
        if self._covers_most(len(self.stays) + len(pairs)):
            for number in sorted(pairs):
                self._correct(*pairs[number])
        else:
            self.lookalikes = {number: stay for number, (_, stay) in pairs.items()}

    def _alike_pairs(self) -> list[tuple[RoomingRow, Stay]]:
        """Of the rows and rooms that are left, the most alike first."""
        unlisted = defaultdict(list)
        for stay in self.unlisted():
            unlisted[name_key(stay.title)].append(stay)
        rows_with_email = Counter(email_key(row.email) for row in self._rows)
        pairs = []
        for row in self._rows:
            if row.number in self.stays:
                continue
            # A tour leader's address may stand beside every name.
            own_email = row.email if rows_with_email[email_key(row.email)] == 1 else ""
            for name in get_close_matches(name_key(row.guest_name), unlisted, cutoff=ALIKE_WITH_EMAIL):
                likeness = name_likeness(name, row.guest_name)
                for stay in unlisted[name]:
                    guest = stay.profile
                    if guest and (likeness >= ALIKE or is_same_email(guest.email, own_email)):
                        pairs.append((likeness, row, stay))
        pairs.sort(key=lambda pair: -pair[0])
        return [(row, stay) for _, row, stay in pairs]

    def _correct(self, row: RoomingRow, stay: Stay) -> None:
        sentence = Phrase("“{old}” is corrected to “{new}”.", old=stay.title, new=row.guest_name)
        if self._is_accepted(Guess(f"spelling-{row.number}", sentence)):
            self.stays[row.number] = stay
            self.corrected.add(row.number)

    def _covers_most(self, matched: int) -> bool:
        return 2 * matched >= sum(stay.status in Stay.HOLDING for stay in self._pickups)

    def _is_accepted(self, guess: Guess) -> bool:
        self.guesses.append(guess)
        return guess.key not in self._other_people

    def _possible_profiles(self) -> list[Guest]:
        by_name = may_have_name(row.guest_name for row in self._rows)
        by_email = has_email(row.email for row in self._rows)
        return list(Guest.objects.filter(by_name | by_email).order_by("id"))


def _spells_better(new: str, old: str) -> bool:
    """Of names that differ only in accents and capitals. Lists often lose the one or shout the other."""
    if _words_as_written(new.lower()) != _words_as_written(old.lower()):
        return _accents_in(new) >= _accents_in(old)
    changed = set(_words_as_written(new)) - set(_words_as_written(old))
    return bool(changed) and not any(word.isupper() or word.islower() for word in changed)


def _words_as_written(name: str) -> list[str]:
    return sorted(name.replace(",", " ").replace("’", "'").split())


def _accents_in(name: str) -> int:
    return sum(not letter.isascii() for letter in name)
