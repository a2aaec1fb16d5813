"""A person's details in a guest's language: on the form before arrival, and on the one that they sign."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from reservations.models import IdentityDocument, Occupant
from reservations.occupants.person import Detail

# In the order in which they are asked.
LABELS = {
    Detail.GIVEN_NAMES: _("Given names"),
    Detail.SURNAME: _("Surname"),
    Detail.CITIZENSHIP: _("Nationality"),
    Detail.BORN_ON: _("Date of birth"),
    Detail.SEX: _("Sex"),
    Detail.BIRTH_COUNTRY: _("Country of birth"),
    Detail.BIRTH_PLACE: _("Town of birth"),
    Detail.COUNTRY: _("Country of residence"),
    Detail.STREET: _("Street and number"),
    Detail.POSTCODE: _("Postcode"),
    Detail.TOWN: _("Town"),
    Detail.DOCUMENT_KIND: _("Kind of document"),
    Detail.DOCUMENT_NUMBER: _("Passport or identity card number"),
    Detail.DOCUMENT_ISSUING_COUNTRY: _("Country of issue"),
    Detail.DOCUMENT_ISSUED_IN: _("Issued by (town or authority)"),
    Detail.DOCUMENT_ISSUED_ON: _("Date of issue"),
}
COUNTRIES = (Detail.CITIZENSHIP, Detail.BIRTH_COUNTRY, Detail.COUNTRY, Detail.DOCUMENT_ISSUING_COUNTRY)
DATES = (Detail.BORN_ON, Detail.DOCUMENT_ISSUED_ON)
CHOICES = {
    Detail.SEX: {
        Occupant.Sex.FEMALE.value: _("Female"),
        Occupant.Sex.MALE.value: _("Male"),
        Occupant.Sex.OTHER.value: pgettext_lazy("sex", "Other"),
    },
    Detail.DOCUMENT_KIND: {
        IdentityDocument.Kind.IDENTITY_CARD.value: _("Identity card"),
        IdentityDocument.Kind.PASSPORT.value: _("Passport"),
        IdentityDocument.Kind.DRIVING_LICENCE.value: _("Driving licence"),
        IdentityDocument.Kind.OTHER.value: _("Another document"),
    },
}
