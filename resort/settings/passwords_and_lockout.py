"""What a password must be, when failed attempts lock an account, and how long a reset link lasts."""

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "resort_core.staff.accounts.attempted_username"
AXES_LOCKOUT_TEMPLATE = "core/account/locked.html"
# A whole desk shares one address, so locking by address would lock out every clerk at once.
AXES_LOCKOUT_PARAMETERS = ["username"]
PASSWORD_RESET_TIMEOUT = 3600
