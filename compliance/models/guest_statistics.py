"""The guest statistics' settings, and the record of what ROSS1000 was sent."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from compliance.models.police import GuestType
from reservations.models import Occupant, RoomType
from resort_core.models.single_row import SingleRow

NOT_SPECIFIED = "NON SPECIFICATO"


def _in_capitals(names: str) -> list[tuple[str, str]]:
    """As the file writes each, and as the portal shows it."""
    return [(name.upper(), name) for name in names.split(", ")]


TOURISM = _in_capitals(
    "Non specificato, Culturale, Balneare, Congressuale/Affari, Fieristico, Sportivo/Fitness, Scolastico, "
    "Religioso, Sociale, Parchi Tematici, Termale/Trattamenti salute, Enogastronomico, Cicloturismo, "
    "Escursionistico/Naturalistico, Altro motivo"
)
TRANSPORT = _in_capitals(
    "Non specificato, Auto, Aereo, Aereo+Pullman, Aereo+Navetta/Taxi/Auto, Aereo+Treno, Treno, Pullman, "
    "Caravan/Autocaravan, Barca/Nave/Traghetto, Moto, Bicicletta, A piedi, Altro mezzo"
)


class StatisticsSettings(SingleRow):
    # By a room type's id, the beds of one room without extra beds and cots.
    beds = models.JSONField(default=dict)
    # By the name of a row on the office's form, its countries.
    groups = models.JSONField(default=dict)
    # For ROSS1000.
    code = models.CharField(max_length=40, blank=True)
    tourism = models.CharField(max_length=30, choices=TOURISM, default=NOT_SPECIFIED)
    transport = models.CharField(max_length=30, choices=TRANSPORT, default=NOT_SPECIFIED)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_statistics_settings")]

    def __str__(self) -> str:
        return "Statistics settings"

    def beds_in(self, room_type: RoomType) -> int:
        return int(self.beds.get(str(room_type.pk), room_type.usual_adults))


class Ross1000File(models.Model):
    """That a period's file was made. Its content is not kept, because it has dates of birth."""

    first = models.DateField()
    last = models.DateField()
    made_at = models.DateTimeField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    arrivals = models.PositiveIntegerField()
    left_out = models.PositiveIntegerField()
    removals = models.PositiveIntegerField()
    # Of the content, which is built again for a download and must be the same.
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"ross1000-{self.first}-to-{self.last}.xml"


class Ross1000Guest(models.Model):
    """One visit as the portal knows it. It outlives its occupant, so that the portal can be told."""

    idswh = models.CharField(max_length=20, unique=True)
    occupant = models.ForeignKey(Occupant, models.SET_NULL, null=True, related_name="+")
    guest_type = models.CharField(max_length=2, choices=GuestType)
    arrival = models.DateField()
    # Empty until a file has had it.
    departure = models.DateField(null=True)
    # The day under which files remove them. Every file with that day does, in case one was never uploaded.
    removed_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.idswh
