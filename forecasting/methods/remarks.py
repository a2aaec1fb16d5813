"""What a method has to say, as a code, a wording and values, so that it can be stored as data."""


class Remark:
    """`resort_core.stored_phrases` takes it as it takes a refusal."""

    def __init__(self, code: str, wording: str, /, **values: object) -> None:
        self.code = code
        self.wording = wording
        self.values = values

    def __str__(self) -> str:
        return self.wording.format(**self.values)
