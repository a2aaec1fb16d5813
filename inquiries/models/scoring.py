"""The trained scorer, and the comparisons that chose it."""

from django.db import models
from django.utils import timezone

from resort_core.stored_facts import in_words


class ScoringModel(models.Model):
    trained_at = models.DateTimeField(default=timezone.now)
    # What it was learnt from, as a stored fact.
    rests_on = models.JSONField()
    # In skops format, which cannot carry code as a pickle can.
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.basis

    @property
    def basis(self) -> str:
        return in_words(self.rests_on)


class ModelReport(models.Model):
    """A comparison of the classifiers, and the one that it chose for the nightly job."""

    made_at = models.DateTimeField()
    classifier = models.CharField(max_length=30)
    ratio = models.PositiveSmallIntegerField()
    # Empty if there was too little history.
    findings = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.classifier
