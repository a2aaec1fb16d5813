"""Celery's beat. All it does is send the tick, so it loads the settings and nothing else of Resort."""

import os

from celery import Celery

TICK_SECONDS = 10

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "resort.settings")
app = Celery("resort", fixups=[], set_as_current=False)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {"tick": {"task": "tick", "schedule": TICK_SECONDS, "options": {"expires": 60}}}
