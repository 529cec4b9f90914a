"""What the agent says when its task is stopped."""

from __future__ import annotations

from xuexi_hookspecs.errors import XuexiError

from xuexi_challenge._settings import Language, Settings, Stop

_DEFAULTS: dict[Stop, dict[Language, str]] = {
    "failed": {
        "en": "Not this time! I'll stop here. Ask again when you're ready for a rematch.",
        "zh": "这次没过关！我先停在这里，准备好了再来一局吧。",
    },
    "quit": {
        "en": "No challenge, no work: that's our deal. I'll be here when you want to play.",
        "zh": "说好了先挑战再干活哦。想玩的时候再叫我。",
    },
    "switched_off": {
        "en": "You switched the challenge off, so I've stopped this task. The next runs as usual.",
        "zh": "挑战已关闭，这个任务就先停下了。下一个任务会照常进行。",
    },
    "timeout": {
        "en": "Nobody came to play, so I've stopped. Ask again when you're back.",
        "zh": "等了好久没人来玩，我先停下了。回来后再叫我吧。",
    },
    "disconnected": {
        "en": "The challenge window went away, so I've stopped. Ask again to get it back.",
        "zh": "挑战窗口不见了，我先停下了。再叫我一次就能重新打开。",
    },
    "buffer_full": {
        "en": "That was more than I can hold back at once, so I've stopped. Try a smaller task.",
        "zh": "这一步的输出太多，暂存不下，我先停下了。试试把任务拆小一点。",
    },
}


def reply(stop: Stop, language: Language, settings: Settings) -> str:
    return (settings.replies or {}).get(stop) or _DEFAULTS[stop][language]


def refusal(stop: Stop, language: Language, settings: Settings) -> XuexiError:
    return XuexiError("USAGE", f"CHALLENGE_{stop.upper()}", reply(stop, language, settings))
