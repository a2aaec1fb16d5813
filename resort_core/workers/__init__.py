"""Jobs, and the Celery workers that run them. It imports only other modules of `resort_core`."""
