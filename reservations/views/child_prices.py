"""Children's prices: a grid of age bands by the seasons of one year."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations.catalogue import Catalogue, catalogue_of
from reservations.forms.child_prices import ChildPricesForm
from reservations.pricing.child_price_grid import save_child_prices
from reservations.pricing.child_seasons import with_lowest_ages
from reservations.seasons.years import seasons_of, years_of
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.CHANGE_RATES)
def child_prices_page(request: StaffRequest) -> HttpResponse:
    catalogue = catalogue_of(request.hotel)
    today = request.hotel.business_date
    years = years_of(catalogue.seasons)
    coming = [period for period in catalogue.seasons if period.last_night >= today]
    asked = [year for year in years if str(year) == request.GET.get("year")]
    year = (asked or years_of(coming) or years[-1:] or [today.year])[0]
    seasons = seasons_of(catalogue.seasons, year)
    names = [season.name for season in seasons]
    form = ChildPricesForm(request.POST or None, year=year, seasons=names, catalogue=catalogue)
    if form.is_valid():
        try:
            save_child_prices(year=year, cells=form.changed_cells(), user=request.user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "The children’s prices are saved. Booked stays keep theirs.")
            return redirect(request.get_full_path())
    context = {"form": form, "year": year, "years": years, "seasons": seasons}
    context["groups"] = list(_groups(form, catalogue))
    return render(request, "reservations/rates/child_prices.html", context)


def _groups(form: ChildPricesForm, catalogue: Catalogue) -> Iterator[dict[str, Any]]:
    """The bands for all plans, and then those of each plan that has its own."""
    for plan_id in (None, *catalogue.plans):
        bands = [band for band in catalogue.bands if band.plan_id == plan_id]
        if bands:
            rows = [(from_age, band, form.row(band)) for from_age, band in with_lowest_ages(bands)]
            yield {"plan": catalogue.plan(plan_id), "rows": rows}
