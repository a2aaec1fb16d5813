"""Messages only wake a worker. What is due is in the database, so losing one costs a tick."""

import os

from celery import Celery

TICK_SECONDS = 10

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "resort.settings")
app = Celery("resort", include=["resort.workflows.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    timezone="UTC",
    beat_schedule={"tick": {"task": "tick", "schedule": TICK_SECONDS, "options": {"expires": 60}}},
    task_default_queue="general",
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    worker_pool="resort.core.pool:WorkerPool",
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    # In KiB. A child that has imported a large file hands its memory back.
    worker_max_memory_per_child=400_000,
)
