class Refusal(Exception):
    """The input or action is not accepted and nothing has changed. The text is for the user."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        # Where a form should show it: the field and, among several like parts, which one.
        self.field = field
        self.part: int | None = None


class Stale(Refusal):
    """Somebody else has changed the record since this form was opened."""


class ChoiceNeeded(Refusal):
    """A file can be read in more than one way. `option` names the setting that decides it."""

    def __init__(self, message: str, option: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
