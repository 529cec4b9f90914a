"""Changing another program's settings file without damaging it."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError

from xuexi_mcp.install.entry import Format

_BOM = "\ufeff"


@frozen
class SettingsFile:
    """A file as it was when read. One that is missing and one that is empty are the same."""

    path: Path
    content: bytes

    @classmethod
    def read(cls, path: Path) -> "SettingsFile":
        with _reporting(path):
            return cls(path, path.read_bytes() if path.exists() else b"")

    @property
    def text(self) -> str:
        """The content without a byte order mark, and with CRLF as LF if every line ends so."""
        with _reporting(self.path):
            return self.content.decode("utf-8-sig").replace(self._newline, "\n")

    def entry(self, format: Format) -> Any:
        """Our entry, or None."""
        with _reporting(self.path):
            return format.split(self.text)[0]

    def edited(self, format: Format, edit: Callable[[str], str]) -> "SettingsFile":
        """The file after an edit, which is read back to prove that it changed only our entry."""
        with _reporting(self.path):
            others = format.split(self.text)[1]
            text = edit(self.text)
            if format.split(text)[1] != others:
                raise ValueError("its layout does not allow a change of xuexi's entry alone")
        mark = _BOM if text and self.content.startswith(_BOM.encode()) else ""
        return SettingsFile(self.path, (mark + text.replace("\n", self._newline)).encode())

    def replace_with(self, content: bytes, *, suffix: str = "bak") -> Path:
        """Back the file up beside itself, then replace it whole. Returns the backup."""
        stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
        backup = self.path.with_name(f"{self.path.name}.xuexi-{stamp}.{suffix}")
        with _reporting(self.path):
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise PermissionError("it is read-only")
            if self.read(self.path) != self:
                raise OSError("another program has just changed it")
            _write(backup, self.content)
            if content:
                _write(self.path.resolve(), content)
            else:
                self.path.resolve().unlink(missing_ok=True)
        return backup

    def backups(self) -> list[Path]:
        """Oldest first."""
        prefix = f"{self.path.name}.xuexi-"
        found = self.path.parent.glob("*.xuexi-*.bak")
        return sorted(backup for backup in found if backup.name.startswith(prefix))

    @property
    def _newline(self) -> str:
        return "\r\n" if 0 < self.content.count(b"\n") == self.content.count(b"\r\n") else "\n"


def _write(path: Path, content: bytes) -> None:
    """Write all or nothing. Settings may hold keys, so a new file is for its owner only."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".xuexi-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if path.exists():
            shutil.copymode(path, name)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Cannot use {path}: {error.strerror or error}."
        hint = "Try again once that is mended, or add the output of --print by hand."
        raise XuexiError("TOOL", "DISK_FAILED", message, hint) from error
    except ValueError as error:
        cause = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else error
        hint = "Nothing was changed. Mend the file, or add the output of --print by hand."
        raise XuexiError("ARG", "BAD_SETTINGS", f"Cannot edit {path}: {cause}.", hint) from error
