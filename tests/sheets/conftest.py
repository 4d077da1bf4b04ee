import pytest


@pytest.fixture(autouse=True)
def _fonts(qapp):
    """Words cannot be measured until Qt has started."""
