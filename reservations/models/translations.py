"""What a hotel has translated itself."""

from django.db import models

from resort_core.personal_data import Holds, PersonalTextField


class Translation(models.Model):
    """Of a name or description that staff typed. It goes by the text, so a changed text has no stale one."""

    original = PersonalTextField(holds=Holds.LABEL)
    language = models.CharField(max_length=2)
    text = PersonalTextField(holds=Holds.LABEL)

    def __str__(self) -> str:
        return self.text
