"""Every test gets a home of its own, and none can see the developer's keys or settings."""

import os

import pytest


@pytest.fixture(autouse=True)
def _isolated(xuexi_home, monkeypatch):
    monkeypatch.setenv("LLM_USER_PATH", str(xuexi_home.parent / "llm"))
    for name in list(os.environ):
        if name.endswith("_API_KEY") or name.startswith("DSH_"):
            monkeypatch.delenv(name)
