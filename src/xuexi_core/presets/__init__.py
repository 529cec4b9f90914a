"""Presets: what a session is made of. The built-in ones are beside this file."""
