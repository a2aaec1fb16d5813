"""Everything that differs between installations comes from the environment; see docs/running.md."""

import os
from importlib.metadata import distribution
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from resort_core.data_folder import DEMO_MARKER, open_home, private_file, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()
PACKAGE = Path(__file__).parent
# templates/, static/ and locale/ stand beside the package in a checkout, and inside it in the wheel.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

RESORT_HOME = open_home()
# Compose passes a setting that was left out as an empty one, so an empty one counts as missing.
env.ENVIRON = {name: value for name, value in os.environ.items() if value.strip()}


def _needed(name: str, *, by: str) -> str:
    if name not in env.ENVIRON:
        raise ImproperlyConfigured(f"{name} is missing or empty. It is needed, because {by} is set.")
    return str(env.str(name))


DEMO = (RESORT_HOME / DEMO_MARKER).exists()
DEMO_LABEL = (RESORT_HOME / DEMO_MARKER).read_text(encoding="utf-8") if DEMO else ""

DEBUG = False
SECRET_KEY = env.str("SECRET_KEY", "") or secret_key(RESORT_HOME)
RESORT_URL = env.str("RESORT_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if RESORT_URL:
    ALLOWED_HOSTS.append(urlsplit(RESORT_URL).hostname or RESORT_URL)
    CSRF_TRUSTED_ORIGINS = [RESORT_URL]
RESORT_BIND = env.str("RESORT_BIND", "127.0.0.1:8000")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = RESORT_URL.startswith("https://")
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(RESORT_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# Cookies ignore the port, so a demo beside the real thing needs its own.
SESSION_COOKIE_NAME = "resort_demo_session" if DEMO else "resort_session"
SESSION_COOKIE_AGE = 16 * 3600

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "resort_core",
    "reservations",
    "billing",
    "online",
    "resort_channels",
    "forecasting",
    "inquiries",
    "resort",
    "resort.workflows",
    "resort.site",
    "resort.api",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "resort_core.content_security.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    # Before the CSRF check, which reads the body: a stranger's or oversized upload is never read.
    "resort_core.access.AccessMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "resort.urls"
WSGI_APPLICATION = "resort.wsgi.application"
FORM_RENDERER = "resort_core.forms.base.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "resort.desk.navigation.page_context",
            ],
            "builtins": ["django.templatetags.static", "resort_core.templatetags.ui"],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS / "static",
    ("plotly", str(distribution("plotly").locate_file("plotly/package_data"))),
]
# Files are served from the installed packages, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL") | {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": private_file(RESORT_HOME / "resort.sqlite3"),
            "CONN_MAX_AGE": 300,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-16000;"
                "PRAGMA secure_delete=ON",
            },
        }
    }
# How many nightly backups are kept; with 0, none is made. Whoever runs PostgreSQL has to ask for them.
BACKUPS_KEPT = max(env.int("BACKUPS_KEPT", 0 if DEMO or env.str("DATABASE_URL", "") else 14), 0)
BACKUP_FOLDER = Path(env.str("BACKUP_FOLDER", "") or RESORT_HOME / "backups").expanduser()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_TIMEZONE = "UTC"
CELERY_TASK_DEFAULT_QUEUE = "general"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if env.str("REDIS_URL", ""):
    CELERY_BROKER_URL = env.str("REDIS_URL")
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5}
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "resort_core.file_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(RESORT_HOME / "broker"),
        "data_folder_out": str(RESORT_HOME / "broker"),
        "polling_interval": 0.25,
    }

# Without a server, mail stays in the outbox. A demo never has one.
SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
EMAIL_TIMEOUT = 20
if SENDS_MAIL:
    vars().update(env.email("EMAIL_URL"))
    DEFAULT_FROM_EMAIL = _needed("EMAIL_FROM", by="EMAIL_URL")
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

# The mailbox from which requests are read.
IMAP_URL = env.str("IMAP_URL", "")

# Without its keys, the booking site takes no cards.
STRIPE_SECRET_KEY = env.str("STRIPE_SECRET_KEY", "")
STRIPE_WEBHOOK_SECRET = _needed("STRIPE_WEBHOOK_SECRET", by="STRIPE_SECRET_KEY") if STRIPE_SECRET_KEY else ""
STRIPE_API_URL = env.str("STRIPE_API_URL", "https://api.stripe.com")
TRUSTED_PROXIES = [
    ip_network(name.strip()) for name in env.list("TRUSTED_PROXIES", default=["127.0.0.0/8", "::1"])
]
# Private networks from which calendars may be fetched all the same.
CALENDAR_NETWORKS = [ip_network(name.strip()) for name in env.list("CALENDAR_NETWORKS", default=[])]

AUTH_USER_MODEL = "core.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "dashboard"
CSRF_FAILURE_VIEW = "resort_core.views.errors.stale_form"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "resort_core.staff.attempted_username"
AXES_LOCKOUT_TEMPLATE = "core/account/locked.html"
# A whole desk shares one address, so locking by address would lock out every clerk at once.
AXES_LOCKOUT_PARAMETERS = ["username"]
# The other two ask for HSTS on subdomains and in browsers' lists, which is for the domain's owner to say.
SILENCED_SYSTEM_CHECKS = ["axes.W006", "security.W005", "security.W021"]
PASSWORD_RESET_TIMEOUT = 3600
OTP_TOTP_ISSUER = "Resort"

# Requests a minute, for each token.
API_RATE = env.int("API_RATE", 600)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["resort.api.access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["resort.api.access.HasRight"],
    "DEFAULT_THROTTLE_CLASSES": ["resort.api.access.PerToken"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "resort.api.access.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "resort.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "resort.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Resort",
    "VERSION": "1",
    "DESCRIPTION": "A manager makes tokens under Set-up. Amounts are strings, in the property's currency.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    # Generated clients take their types' names from these.
    "ENUM_NAME_OVERRIDES": {
        "ChargeKindEnum": "billing.models.Kind",
        "PaymentMethodEnum": "billing.models.Method",
        "InquiryKindEnum": "inquiries.models.Inquiry.Kind",
        "InquiryStateEnum": "resort.api.views.inquiries.INQUIRY_STATES",
        "QuotationStateEnum": "resort.api.views.inquiries.QUOTATION_STATES",
    },
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/logo.svg",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "deepLinking": True},
}

LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "resort_core.log_secrets.Redacting",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "gunicorn.error": {"handlers": ["console"], "level": "WARNING", "propagate": False},
        "django.request": {"level": "ERROR"},
        # Its warnings quote what was typed as a username, which is now and then a password.
        "axes": {"level": "ERROR"},
    },
}
