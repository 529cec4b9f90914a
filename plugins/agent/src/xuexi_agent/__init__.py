"""The xuexi agent: run, demo, replay and setup."""
