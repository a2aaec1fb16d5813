"""The top floor: what people and programs call, and what holds it together.

Here are the settings, the addresses, the `resort` command, Celery's tasks, and the supervisor that runs all
services as one. It may import every other package, and none imports it.
"""
