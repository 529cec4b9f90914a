"""Hook specifications, value types and protocols for xuexi plugins."""
