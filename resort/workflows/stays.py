"""TRANSITION: until the callers have moved."""

from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.stay_change import add_room, change_stay

__all__ = ["add_room", "cancel", "change_stay", "check_in", "mark_no_show", "reinstate", "undo_check_in"]
