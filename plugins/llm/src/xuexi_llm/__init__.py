"""Model access for xuexi through llm, and xuexi as an llm plugin."""
