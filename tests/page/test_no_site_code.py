"""Product code and prompts know no site and no widget library."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SITES = (
    r"chaoxing|超星|学习通|zhihuishu|智慧树|icourse163|xuetangx|学堂在线|yuketang|雨课堂|unipus|"
    r"moodle|coursera|udemy|udacity|\bedx\b|openedx|blackboard|instructure|brightspace|"
    r"khan ?academy|futurelearn|quizlet|kahoot|youtube|vimeo|bilibili|问卷星|\bwjx\b|"
    r"recaptcha|hcaptcha|geetest"
)
LIBRARIES = (
    r"\b(?:ant|el|van|ivu|arco|semi|layui|weui|mat|mdc|chakra|mantine|sv|sd|ql|tox|mce|ck|cm|vjs|"
    r"jw|mjx|h5p)[-_]{1,2}(?:radio|checkbox|select|selectbase|input|form|btn|button|dropdown|"
    r"question|item|editor|edit|toolbar|content|container|line|tech|control|big|video|tinymce)\b|"
    r"\bMui[A-Z]|form-check|\bbtn-(?:primary|check|group)|\bace_(?:editor|text|line|content|gutter)|select2|textLayer|pdfViewer|"
    r"codemirror|monaco-|prosemirror|tinymce|ckeditor|ueditor|\bquill\b|surveyjs|video-?js|"
    r"jwplayer|\bplyr|katex|mathjax|\bantd\b|element-plus"
)
ADDRESS = re.compile(r"https?://((?:[a-z\d-]+\.)+[a-z]{2,})", re.I)
NO_COURSE_SITE = re.compile(
    r"(^|\.)(invalid|example(\.\w+)?|w3\.org|json-schema\.org|deepseek\.com|github\.com)$"
)
"""Reserved names, standards, the default model's provider, and references in comments."""


def faults(text):
    hosts = [host for host in ADDRESS.findall(text) if not NO_COURSE_SITE.search(host)]
    return hosts + re.findall(f"{SITES}|{LIBRARIES}", text, re.I)


def product_files():
    for folder in (ROOT / "src", ROOT / "hookspecs", *ROOT.glob("plugins/*/src")):
        for path in folder.rglob("*"):
            if path.is_file() and not {"practice", "__pycache__"} & set(
                path.relative_to(ROOT).parts
            ):
                yield path


def test_no_product_file_names_a_site_or_a_librarys_class():
    found = {
        path.relative_to(ROOT).as_posix(): faults(path.read_text("utf-8", "replace"))
        for path in product_files()
    }
    assert {"src/xuexi_core/browser/js/scan.js", "src/xuexi_core/presets/course.md"} <= set(found)
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "line",
    ['el.closest(".ant-radio-wrapper")', ".vjs-big-play-button", "On Moodle,", "https://mooc.cn/a"],
)
def test_the_check_notices(line):
    assert faults(line)
