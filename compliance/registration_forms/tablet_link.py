"""The address at which a guest signs. It opens one form, for a short time, until that is signed."""

from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.utils import timezone

from compliance.registration_forms.signers import FormDue, form_due
from reservations.models import Stay
from resort_core.duties import Duty
from resort_core.models import Property, User

WORKS_FOR = timedelta(minutes=20)
_SALT = "resort.registration_form"


@dataclass(frozen=True)
class Handover:
    due: FormDue
    user: User
    is_done: bool


def tablet_token(due: FormDue, user: User) -> str:
    until = int((timezone.now() + WORKS_FOR).timestamp())
    return signing.Signer(salt=_SALT).sign_object([due.stay.pk, due.key, due.last_number, user.pk, until])


def handover_with(token: str, hotel: Property) -> Handover | None:
    try:
        stay_id, key, number_before, user_id, until = signing.Signer(salt=_SALT).unsign_object(token)
    except signing.BadSignature:
        return None
    if timezone.now().timestamp() > until or not hotel.has(Duty.REGISTRATION_FORM):
        return None
    stay = Stay.objects.filter(pk=stay_id).first()
    user = User.objects.filter(pk=user_id, is_active=True).first()
    due = form_due(hotel, stay, key) if stay else None
    if not (due and user):
        return None
    return Handover(due, user, is_done=due.last_number != number_before)
