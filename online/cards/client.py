"""Stripe's SDK, set up from the settings."""

import stripe
from django.conf import settings

API_VERSION = "2026-12-16.endive"

stripe.enable_telemetry = False


def stripe_client() -> stripe.StripeClient:
    return stripe.StripeClient(
        settings.STRIPE_SECRET_KEY,
        stripe_version=API_VERSION,
        base_addresses={"api": settings.STRIPE_API_URL},
        max_network_retries=1,
        http_client=stripe.RequestsClient(timeout=10),
    )
