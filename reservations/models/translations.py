from django.db import models


class Translation(models.Model):
    """Of a name or description that staff typed. It goes by the text, so a changed text has no stale one."""

    original = models.TextField()
    language = models.CharField(max_length=2)
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
