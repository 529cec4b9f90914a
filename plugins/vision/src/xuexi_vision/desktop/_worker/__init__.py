"""The process that touches the display. `_screen` starts one for each request."""
