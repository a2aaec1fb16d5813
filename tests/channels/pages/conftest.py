from tests.support.channex import channex  # noqa: F401
