"""With an https address in RESORT_URL, plain requests are redirected and cookies travel only encrypted."""

from urllib.parse import urlsplit

from resort.settings.environment_variables import RESORT_URL

if RESORT_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(RESORT_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
