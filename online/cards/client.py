from decimal import Decimal

import stripe
from django.conf import settings

API_VERSION = "2026-12-16.endive"
# Stripe counts in hundredths, also for some currencies that have none, such as ISK and UGX.
_PLACES = dict.fromkeys("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(), 0)  # noqa: SIM905
_PLACES |= dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3)

stripe.enable_telemetry = False


def stripe_client() -> stripe.StripeClient:
    return stripe.StripeClient(
        settings.STRIPE_SECRET_KEY,
        stripe_version=API_VERSION,
        base_addresses={"api": settings.STRIPE_API_URL},
        max_network_retries=1,
        http_client=stripe.RequestsClient(timeout=10),
    )


def in_stripes_units(amount: Decimal, currency: str) -> int:
    return int(amount.scaleb(_PLACES.get(currency, 2)))
