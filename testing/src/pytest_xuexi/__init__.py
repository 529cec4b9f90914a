"""Fixtures for testing xuexi plugins (``plugin``), and a suite for drivers (``conformance``)."""

from pytest_xuexi.waiting import until

__all__ = ["until"]
