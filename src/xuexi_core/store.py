"""Folders whose files survive ``kill -9``, a full disk and other writers."""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from attrs import evolve
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Image

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_PICTURES = 500
MAX_PICTURE_BYTES = 200 * 2**20
LOCK_WAIT_S = 10.0
_BLOCK = 2**16
_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/gif": "gif"}


def home_folder() -> Path:
    """Where machine state goes: ``XUEXI_HOME``, or the platform's data folder."""
    if chosen := os.environ.get("XUEXI_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("xuexi", appauthor=False)


class Store:
    """A folder, made on first use. What is made in it is for this user alone."""

    def __init__(self, folder: Path, *, git_ignored: bool = False) -> None:
        self._folder = folder.absolute()
        self._git_ignored = git_ignored

    def path(self, name: str = "") -> Path:
        """Where ``name`` is, whether or not it exists."""
        return _inside(self._folder, name)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Exclude other processes and threads. Re-entrant."""
        with self._locked(name, LOCK_WAIT_S, shared=True) as held:
            if not held:
                message = f"Another process has kept {self.path(name)} for {LOCK_WAIT_S:g} s."
                raise XuexiError("TOOL", "DISK_FAILED", message, "Try again, or stop it.")
            yield

    def try_lock(self, name: str) -> AbstractContextManager[bool]:
        """Take a lock if it is free, and tell whether it was. The process's end frees it."""
        return self._locked(name, 0, shared=False)

    def write(self, name: str, content: bytes, *, durable: bool = True) -> Path:
        """Replace a file whole."""
        path = self.path(name)
        with _disk("write", path):
            self._make(path.parent)
            _write_whole(path, content, durable)
        return path

    def load(self, name: str, version: int) -> dict[str, Any] | None:
        """A JSON object that :meth:`save` wrote, or None if there is no such file."""
        path = self.path(name)
        with _disk("read", path):
            try:
                value = _decode(path.read_bytes(), version, path)
            except FileNotFoundError:
                return None
        if value is None:
            message = f"{path} is not as xuexi wrote it."
            raise XuexiError("TOOL", "DAMAGED_FILE", message, "Ask the user to mend or remove it.")
        return value

    def save(
        self, name: str, version: int, value: Mapping[str, Any], *, durable: bool = True
    ) -> None:
        """Replace a JSON file whole."""
        self.write(name, _encode(value, version), durable=durable)

    def append(
        self, name: str, version: int, record: Mapping[str, Any], *, durable: bool = True
    ) -> None:
        """Add one line to a JSON Lines file."""
        path, line = self.path(name), _encode(record, version)
        with self.lock(name), _disk("write", path):
            self._make(path.parent)
            with open(path, "a+b", buffering=0, opener=_private) as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(max(0, size - 1))
                torn = file.read(1) not in (b"", b"\n")
                try:
                    _put(file, b"\n" + line if torn else line, durable)
                except OSError:
                    file.truncate(size)
                    raise
            if durable and not size:
                _sync_folder(path.parent)

    def records(self, name: str, version: int, *, newest_first: bool = False) -> Iterator[Any]:
        """The records of a JSON Lines file, lazily. A line torn by a crash is passed over."""
        path = self.path(name)
        with _disk("read", path), suppress(FileNotFoundError), path.open("rb") as file:
            for line in _lines_backwards(file) if newest_first else file:
                if (record := _decode(line, version, path)) is not None:
                    yield record

    def keep_picture(self, image: Image) -> Image:
        """Store a picture under a name made from its content, and prune the oldest ones."""
        suffix = _SUFFIXES.get(image.media_type, "bin")
        name = f"pictures/{hashlib.sha256(image.data).hexdigest()[:16]}.{suffix}"
        path = self.write(name, image.data, durable=False)
        _prune(path)
        return evolve(image, file=path)

    @contextmanager
    def _locked(self, name: str, seconds: float, *, shared: bool) -> Iterator[bool]:
        with _disk("lock", self.path(name)):
            folder, lock = (_shared_lock if shared else _new_lock)(self._folder, name, shared)
            self._make(folder)
            held = _acquire(lock, seconds)
        try:
            yield held
        finally:
            if held:
                lock.release()

    def _make(self, folder: Path) -> None:
        if folder.is_dir() and folder != self._folder:
            return
        if folder != self._folder:
            self._make(folder.parent)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._git_ignored and not (ignore := self._folder / ".gitignore").exists():
            _write_whole(ignore, b"*\n", durable=False)


@lru_cache(maxsize=256)
def _inside(folder: Path, name: str) -> Path:
    part = Path(name)
    if part.anchor or ".." in part.parts or "\0" in name:
        message = f"The name {name!r} is not inside {folder}."
        raise XuexiError("ARG", "BAD_NAME", message, 'Use a relative name without "..".')
    return folder / part


def _new_lock(store: Path, name: str, shared: bool) -> tuple[Path, BaseFileLock]:
    """The lock for a name, and the folder that it needs."""
    from filelock import FileLock

    path = store / ".locks" / hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
    return path.parent, FileLock(path, mode=0o600, thread_local=shared, is_singleton=shared)


_shared_lock = lru_cache(maxsize=64)(_new_lock)  # making one costs more than the write it guards


def _acquire(lock: BaseFileLock, seconds: float) -> bool:
    try:
        lock.acquire(timeout=seconds, poll_interval=0.005)
    except TimeoutError:
        return False
    return True


@contextmanager
def _disk(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Could not {verb} {path}: {error.strerror or error}."
        hint = "Ask the user to check that folder's free space and permissions, then try again."
        raise XuexiError("TOOL", "DISK_FAILED", message, hint) from error


def _write_whole(path: Path, content: bytes, durable: bool) -> None:
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", buffering=0, opener=_private) as file:
            _put(file, content, durable)
        _replace(draft, path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    if durable:
        _sync_folder(path.parent)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _put(file: BinaryIO, content: bytes, durable: bool) -> None:
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]
    if durable:
        os.fsync(file.fileno())


def _replace(draft: Path, path: Path) -> None:
    for _ in range(20 if os.name == "nt" else 0):  # Windows refuses while a reader has it open
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows, and some network disks, cannot do this
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _encode(value: Mapping[str, Any], version: int) -> bytes:
    if value.get("version", version) != version:
        raise ValueError('The key "version" is kept for the version of the format.')
    text = json.dumps({"version": version, **value}, ensure_ascii=False)
    # Half a surrogate pair, which a page's text can hold, becomes its JSON escape.
    return f"{text}\n".encode(errors="backslashreplace")


def _decode(content: bytes, version: int, path: Path) -> dict[str, Any] | None:
    try:
        value = json.loads(content)
    except ValueError:
        return None
    if not isinstance(value, dict) or not isinstance(found := value.pop("version", None), int):
        return None
    if found > version:
        message = f"{path} has format {found}, and this xuexi reads up to {version}."
        raise XuexiError("TOOL", "NEWER_FORMAT", message, "Ask the user to upgrade xuexi.")
    return value


def _lines_backwards(file: BinaryIO) -> Iterator[bytes]:
    end = file.seek(0, os.SEEK_END)
    tail = b""
    while end:
        start = file.seek(max(0, end - max(_BLOCK, len(tail))))
        tail, *lines = (file.read(end - start) + tail).split(b"\n")
        yield from reversed(lines)
        end = start
    yield tail


def _prune(newest: Path) -> None:
    pictures = []
    with suppress(OSError), os.scandir(newest.parent) as entries:
        for entry in entries:
            with suppress(OSError):  # another process may be pruning too
                facts = entry.stat()
                pictures.append(
                    (entry.name == newest.name, facts.st_mtime_ns, facts.st_size, entry.name)
                )
    total = 0
    for count, (is_newest, _, size, name) in enumerate(sorted(pictures, reverse=True), 1):
        total += size
        if not is_newest and (count > MAX_PICTURES or total > MAX_PICTURE_BYTES):
            with suppress(OSError):
                newest.with_name(name).unlink()
