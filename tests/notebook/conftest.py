import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from xuexi_core import open_session
from xuexi_core.cli.program import program

NOTEBOOK_ONLY = {"driver": None, "plugins": ["notebook"]}


@pytest.fixture
async def session():
    async with open_session(NOTEBOOK_ONLY) as opened:
        yield opened


@pytest.fixture
def journal():
    """Reads every line that the workspace's journals hold."""

    def read():
        files = sorted(Path(".xuexi/journal").glob("*.jsonl"))
        return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    return read


@pytest.fixture
def xuexi():
    return lambda *words: CliRunner().invoke(program, words, catch_exceptions=False)
