"""MiniWoB++ with the browse preset. Run `python -m benchmarks.miniwob --help`."""
