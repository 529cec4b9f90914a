"""Doing again what a journal recorded, through the real tools, guards and browser."""
