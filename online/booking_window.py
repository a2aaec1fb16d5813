"""The dates for which guests can book online: how soon, how far ahead, and for how long."""

from datetime import date

from resort_core.refusals import Refusal


def require_a_night(arrival: date, departure: date) -> None:
    """Day use is the desk's to sell."""
    if departure <= arrival:
        raise Refusal("stay_without_a_night", "The departure must be after the arrival.", field="departure")
