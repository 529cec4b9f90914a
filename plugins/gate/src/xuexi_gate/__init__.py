"""xuexi guards: the iron rules and the review gate."""
