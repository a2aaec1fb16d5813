"""What guests do online is tested through the booking site, with its fixtures."""

from tests.site.conftest import guest, open_site, stripe  # noqa: F401
