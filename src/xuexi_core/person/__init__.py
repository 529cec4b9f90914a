"""Reaching the person at the machine, by terminal or local page."""
