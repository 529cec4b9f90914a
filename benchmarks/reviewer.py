"""A ``command`` reviewer that always takes the first option, as the benchmarks' lead does."""

import json
import sys

REVIEWERS = [{"policy": "command", "argv": [sys.executable, __file__]}] * 2
WRITTEN = "An answer"

if __name__ == "__main__":
    asked = json.load(sys.stdin.buffer)["questions"]
    verdicts = [{"n": q["n"], "choose": (q.get("options") or [WRITTEN])[:1]} for q in asked]
    print(json.dumps({"verdicts": verdicts}))
