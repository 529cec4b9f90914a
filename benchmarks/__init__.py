"""Benchmarks: xuexi beside its peers, through each way in, and on large pages."""
