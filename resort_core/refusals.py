"""How an action declines. A refusal is a code and values; its sentence is made when it is shown."""

from resort_core.phrases import Wording, as_they_stand, filled_in


class Refusal(Exception):
    """The input or action is not accepted, and nothing has changed.

    Refusal("stay_too_long", "A stay has at most {most} nights.", most=365, field="departure")

    Code that must tell refusals apart goes by the class or the code, never by the sentence.
    """

    def __init__(self, code: str, wording: Wording, /, *, field: str = "", **values: object) -> None:
        super().__init__(code, wording)
        self.code = code
        self.wording = wording
        self.values = as_they_stand(values)
        # Where a form should show it: the field and, among several like parts, which one.
        self.field = field
        self.part: int | None = None

    def __str__(self) -> str:
        return filled_in(self.wording, self.values)


class Stale(Refusal):
    """Somebody else has changed the record since this form was opened."""


class ChoiceNeeded(Refusal):
    """A file can be read in more than one way. `option` names the setting that decides it."""

    def __init__(
        self,
        code: str,
        wording: Wording,
        /,
        *,
        option: str,
        choices: tuple[str, ...] = (),
        **values: object,
    ) -> None:
        super().__init__(code, wording, field="", **values)
        self.option = option
        self.choices = choices
