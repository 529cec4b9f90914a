"""Sorts the tests for tox: one that uses a browser's fixture, however indirectly, is marked so."""

import pytest

BROWSER_FIXTURES = {"chromium", "firefox", "screen"}


@pytest.hookimpl(tryfirst=True)  # Before -m selects.
def pytest_collection_modifyitems(items):
    for item in items:
        if BROWSER_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker("browser")
