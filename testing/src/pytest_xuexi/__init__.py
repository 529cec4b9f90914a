"""Fixtures and a driver conformance suite for xuexi plugin authors."""
