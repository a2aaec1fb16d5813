"""Periods without a value. Methods fill them in, which would be wrong for a closed season."""

from dataclasses import replace

from forecasting.methods.series.points import Points
from resort_core.refusals import ChoiceNeeded

GAPS = {"zero": "There was nothing: count them as 0", "unknown": "The figures are not known"}


def settle_gaps(points: Points, gaps: str) -> Points:
    """A few scattered gaps are missing figures. Of others, the user says what they are."""
    question = _question_about(points)
    if not question or gaps == "unknown":
        return points
    if not gaps:
        raise question
    return replace(points, values={start: points.values.get(start, 0.0) for start in points.starts})


def _question_about(points: Points) -> ChoiceNeeded | None:
    starts = points.starts
    frequency = points.frequency
    if 2 * len(points.values) < len(starts):
        return ChoiceNeeded(
            "series_mostly_empty",
            "“{name}” reads as a series of {frequency}s, most of which have no value. "
            "If its dates are right, say what that means.",
            name=points.name,
            frequency=frequency,
            option="gaps",
            choices=tuple(GAPS),
        )
    gaps = {place for place, start in enumerate(starts) if start not in points.values}
    yearly = {place for place in gaps if place + frequency.year in gaps}
    about_a_month = max(frequency.year // 13, 1)
    for place in sorted(yearly):
        if yearly.issuperset(range(place, place + about_a_month)):
            return ChoiceNeeded(
                "series_has_yearly_gap",
                "“{name}” has no value from {period}, nor a year later. "
                "That may be a closed season. Say what it means.",
                name=points.name,
                period=frequency.label(starts[place]),
                option="gaps",
                choices=tuple(GAPS),
            )
    return None
