"""Two guards: `rules`, the iron rules, and `gate`, review before anything is handed in."""
