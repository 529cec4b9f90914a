"""The xuexi host."""
