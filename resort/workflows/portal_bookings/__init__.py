"""A portal's booking becomes a reservation, and follows the portal's changes.

`intake` stores and tries it, `reservation`, `stays` and `booker` bring the reservation into line, `bill`
says who pays, and `decisions` has what staff do about one that waits.
"""

from resort.workflows.portal_bookings.intake import receive, retry_waiting, tend_portal_bookings

__all__ = ["receive", "retry_waiting", "tend_portal_bookings"]
