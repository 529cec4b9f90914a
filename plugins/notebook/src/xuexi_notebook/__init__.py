"""xuexi notes, to-do list, journal and report."""
