"""The words round a question, in the language of the question."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from xuexi_hookspecs.services import Prompt

_ENGLISH = {
    "lang": "en",
    "one": "Choose one",
    "several": "Choose all that apply",
    "write": "Type your answer",
    "picture": "Picture",
    "type_one": "Type a number. Enter alone skips; Ctrl-D dismisses.",
    "type_several": "Type numbers, such as 1 3. Enter alone skips; Ctrl-D dismisses.",
    "type_text": "Enter alone skips; Ctrl-D dismisses.",
    "bad_one": "Type one number from 1 to {count}.",
    "bad_several": "Type numbers from 1 to {count}.",
    "waiting": "xuexi is waiting for you at {url}",
    "send": "Send",
    "dismiss": "Dismiss",
    "clear": "Clear",
    "answered": "{done} of {count} answered",
    "keys": "1–9 choose · Tab next · Ctrl+Enter send",
    "sent": "Sent. You can close this page.",
    "dismissed": "Dismissed. You can close this page.",
    "withdrawn": "This question was withdrawn. You can close this page.",
}
_CHINESE = {
    "lang": "zh-CN",
    "one": "单选",
    "several": "多选",
    "write": "请输入回答",
    "picture": "图片",
    "type_one": "请输入序号。直接回车跳过，Ctrl-D 取消。",
    "type_several": "请输入序号，如 1 3。直接回车跳过，Ctrl-D 取消。",
    "type_text": "直接回车跳过，Ctrl-D 取消。",
    "bad_one": "请输入 1 到 {count} 之间的一个序号。",
    "bad_several": "请输入 1 到 {count} 之间的序号。",
    "waiting": "xuexi 正在等你回答：{url}",
    "send": "提交",
    "dismiss": "取消",
    "clear": "清除",
    "answered": "已答 {done} / {count}",
    "keys": "1–9 选择 · Tab 下一项 · Ctrl+Enter 提交",
    "sent": "已提交，可以关闭此页。",
    "dismissed": "已取消，可以关闭此页。",
    "withdrawn": "提问已撤回，可以关闭此页。",
}


def phrases_for(title: str, prompts: Sequence[Prompt]) -> Mapping[str, str]:
    """Chinese where the title or a question is, and otherwise English."""
    text = " ".join([title, *(prompt.text for prompt in prompts)])
    han, kana = re.search("[\u4e00-\u9fff]", text), re.search("[\u3041-\u30fa]", text)
    return _CHINESE if han and not kana else _ENGLISH
