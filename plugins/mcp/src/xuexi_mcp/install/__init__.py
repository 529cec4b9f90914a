"""``xuexi install``: putting xuexi's entry into another agent's settings."""
