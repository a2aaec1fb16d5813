"""The API's addresses, and the manager's pages of tokens and webhooks."""

from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from resort.api.views import (
    availability,
    charges,
    folios,
    forecasts,
    guests,
    hotel,
    inquiries,
    invoices,
    occupants,
    payments,
    prices,
    quotations,
    rates,
    recommendations,
    reservations,
    stays,
    tokens,
    webhook_pages,
    webhooks,
)
from resort_core.views.errors import json_error
from resort_core.web.page_access import public

_router = SimpleRouter(use_regex_path=False)
for _name, _view in {
    "availability": availability.AvailabilityView,
    "prices": prices.PricesView,
    "rates": rates.RatesView,
    "recommendations": recommendations.RecommendationsView,
    "reservations": reservations.ReservationsView,
    "stays": stays.StaysView,
    "guests": guests.GuestsView,
    "folios": folios.FoliosView,
    "charges": charges.ChargesView,
    "payments": payments.PaymentsView,
    "invoices": invoices.InvoicesView,
    "inquiries": inquiries.InquiriesView,
    "quotations": quotations.QuotationsView,
    "webhooks": webhooks.WebhooksView,
    "webhook-deliveries": webhooks.DeliveriesView,
}.items():
    _router.register(f"api/v1/{_name}", _view, f"api-{_name}")


@csrf_exempt
def _nowhere(request: HttpRequest) -> HttpResponse:
    return json_error(404, "not_found", "There is no such endpoint. Addresses end with a slash.")


_api = [
    path("api/v1/property/", hotel.PropertyView.as_view({"get": "show"}), name="api-property"),
    path("api/v1/forecast/", forecasts.ForecastView.as_view({"get": "show"}), name="api-forecast"),
    path(
        "api/v1/stays/<int:pk>/occupants/",
        occupants.OccupantsView.as_view({"get": "retrieve", "put": "update"}),
        name="api-stays-occupants",
    ),
    *_router.urls,
    path("api/v1/schema/", SpectacularJSONAPIView.as_view(), name="api_schema"),
    path("api/v1/docs/", SpectacularSwaggerSplitView.as_view(url_name="api_schema"), name="api_docs"),
    re_path("^api/", _nowhere, name="api_nowhere"),
]
# They have no session to check. `resort.api.access` asks for a token and a right.
for _pattern in _api:
    assert _pattern.callback
    public(_pattern.callback)

urlpatterns = [
    *_api,
    path("settings/api/", tokens.tokens_page, name="api_tokens"),
    path("settings/webhooks/", webhook_pages.webhooks_page, name="webhooks"),
    path("settings/webhooks/new/", webhook_pages.new_webhook, name="new_webhook"),
    path("settings/webhooks/<int:pk>/", webhook_pages.webhook_page, name="webhook"),
    path("settings/webhooks/<int:pk>/edit/", webhook_pages.edit_webhook, name="edit_webhook"),
]
