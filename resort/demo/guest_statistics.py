"""The settings of the demo's guest statistics. The hotel's code is invented."""

from compliance.guest_statistics.settings import save_settings
from reservations.catalogue import catalogue_of
from resort_core.duties import Duty
from resort_core.models import Property, User


def set_up_statistics(user: User) -> None:
    hotel = Property.current()
    if not hotel.has(Duty.GUEST_STATISTICS):
        return
    ross1000 = {"code": "DEMO0000", "tourism": "ESCURSIONISTICO/NATURALISTICO", "transport": "AUTO"}
    save_settings(
        beds={pk: kind.usual_adults for pk, kind in catalogue_of(hotel).types.items()},
        groups={"Switzerland and Liechtenstein": ["CH", "LI"]},
        user=user,
        **(ross1000 if hotel.has(Duty.ROSS1000) else {}),
    )
