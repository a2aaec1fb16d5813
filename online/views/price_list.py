"""The price list, as a page to print."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation

from billing.models import BillingSettings
from online.models import Picture, SiteSettings
from online.price_list import PriceList
from reservations.catalogue import catalogue_of
from reservations.views.season_sheet import year_in
from resort_core.guest_formats import LANGUAGES
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in


@needs(Right.SEE_RESERVATIONS)
def price_list_page(request: StaffRequest) -> HttpResponse:
    hotel = request.hotel
    catalogue = catalogue_of(hotel)
    plan = catalogue.plans.get(id_in(request, "plan")) or catalogue.default_plan
    if not plan:
        raise Http404
    language = request.GET["show"] if request.GET.get("show") in LANGUAGES else "en"
    prices = PriceList(hotel, year_in(request), plan)
    site = SiteSettings.current()
    billing = BillingSettings.current()
    sheet = ""
    if prices.seasons:
        values = {
            "hotel": hotel,
            "prices": prices,
            "language": language,
            "plan_name": catalogue.translated(plan.name, language) if len(catalogue.plans) > 1 else "",
            "logo": Picture.objects.filter(role=Picture.Role.LOGO).values_list("pk", flat=True).first(),
            "contact": [*billing.address.splitlines(), billing.phone, billing.email],
        }
        with translation.override(language):
            sheet = render_to_string("online/price_list_sheet.html", values)
    context = {
        "sheet": sheet,
        "year": prices.year,
        "plan": plan,
        "plans": [other for other in catalogue.plans.values() if other.is_active or other == plan],
        "colour": site.colour,
        "tabs": LANGUAGES,
        "tab": language,
    }
    return render(request, "online/price_list.html", context)
