"""Asking first: an action is tried, and undone unless the user has seen what else it does."""

from collections.abc import Sequence
from hashlib import sha256

from resort_core.phrases import Fact, Phrase, Sentences
from resort_core.refusals import Refusal


class Question(Refusal):
    """Show it with components/question.html, whose hidden field sends `token` back as `accepted`."""

    def __init__(self, consequences: Sequence[Phrase | Fact]) -> None:
        super().__init__("question", "{consequences}", consequences=Sentences(consequences))
        self.consequences = consequences
        self.token = sha256(str(self).encode()).hexdigest()


def ask_first(consequences: Sequence[Phrase | Fact], *, accepted: str | None) -> None:
    """Call it inside the action's transaction. With `accepted` None there is nobody to ask.

    A yes holds only for the consequences that were shown, so a change to the form or the books asks again.
    """
    if consequences and accepted is not None:
        question = Question(consequences)
        if question.token != accepted:
            raise question
