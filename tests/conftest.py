"""Every test gets a home of its own, and none can see the developer's keys or settings."""

import os
import signal

import pytest

# A shell starts background jobs with Ctrl-C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _isolated(xuexi_home, monkeypatch):
    monkeypatch.setenv("LLM_USER_PATH", str(xuexi_home.parent / "llm"))
    for name in list(os.environ):
        if name.endswith("_API_KEY") or name.startswith("DSH_"):
            monkeypatch.delenv(name)
