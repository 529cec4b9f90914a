"""The side of ``xuexi call`` that runs at every call. It passes its words on and prints."""

# pathlib would be the slowest import here.
# ruff: noqa: PTH103, PTH109, PTH118, PTH123

import json
import os
import sys
import time

from xuexi_core.daemon import link
from xuexi_core.daemon.link import Link, Message

START_LIMIT_S = 60
_GLOBAL_OPTIONS = ("--preset", "--set", "--workspace")


def fast_call(argv: list[str]) -> int | None:
    """Run ``[global options] call TOOL ...``, which is ``sys.argv[1:]``, and give its exit status.

    Any other command line gives None, and is left to the full parser.
    """
    options: list[str] = []
    words = list(argv)
    while len(words) > 1 and words[0].partition("=")[0] in _GLOBAL_OPTIONS:
        option = words.pop(0).split("=", 1)
        options += option if len(option) == 2 else [*option, words.pop(0)]
    if len(words) < 2 or words[0] != "call" or words[1].startswith("-"):
        return None
    return call(options, words[1:])


def call(options: list[str], words: list[str]) -> int:
    """Have the background process run ``words``, a tool and its arguments, and print the reply."""
    try:
        return _exchange(_request(options, words))
    except KeyboardInterrupt:
        return 130
    except UnicodeDecodeError:
        return _fail(words, "ARG", "BAD_VALUE", "Standard input is not UTF-8.", "Save it as UTF-8.")
    except OverflowError:
        message = f"The call is longer than {link.MAX_REQUEST_BYTES // 2**20} MiB."
        return _fail(words, "ARG", "BAD_VALUE", message, "Split it into several calls.")
    except OSError as error:
        message = f"The background process failed: {error}."
        hint = f"Look at the page before you repeat an act. Its log is {_log()}."
        return _fail(words, "TOOL", "DAEMON_FAILED", message, hint)


def stop() -> bool:
    """End the background process and wait until its sessions are closed. False if none ran."""
    if not (connection := link.connect()):
        return False
    try:
        connection.send(link.encode({"stop": True}))
        if not connection.receive():
            raise OSError(f"it ended before its sessions had closed; see {_log()}")
    finally:
        connection.close()
    return True


def _request(options: list[str], words: list[str]) -> bytes:
    if "-" in words:
        piped = sys.stdin.buffer.read(link.MAX_REQUEST_BYTES + 1)
        if len(piped) > link.MAX_REQUEST_BYTES:
            raise OverflowError
        words = [piped.decode("utf-8-sig") if word == "-" else word for word in words]
    caller = {"folder": os.getcwd(), "environment": dict(os.environ), "prefix": sys.prefix}
    request = link.encode({"options": options, "words": words, "caller": caller})
    if len(request) > link.MAX_REQUEST_BYTES:
        raise OverflowError
    return request


def _exchange(request: bytes) -> int:
    """Send the request; once more if the process was out of date and has made way for a new one."""
    for _ in range(2):
        connection = link.connect() or _start()
        try:
            connection.send(request)
            reply = _await_reply(connection)
        finally:
            connection.close()
        if "output" in reply:
            _print(str(reply["output"]))
            return 0 if reply["ok"] else 1
        print(reply["restart"], file=sys.stderr)
    raise OSError("another installation of xuexi keeps replacing it")


def _await_reply(connection: Link) -> Message:
    erase = ""
    try:
        while message := connection.receive():
            if "progress" not in message:
                return message
            if sys.stderr.isatty():
                line = str(message["progress"])
                print(erase + line, end="", file=sys.stderr, flush=True)
                erase = f"\r{' ' * (len(line) + sum(not c.isascii() for c in line))}\r"
    finally:
        print(erase, end="", file=sys.stderr, flush=True)
    raise OSError("it ended during the call")


def _start() -> Link:
    """Start the process. If several clients do so at once, all but one process leave quietly."""
    import subprocess

    os.makedirs(link.folder(), mode=0o700, exist_ok=True)
    deadline = time.monotonic() + START_LIMIT_S
    process = None
    while not (connection := link.connect()):
        if time.monotonic() > deadline:
            raise OSError(f"it did not answer within {START_LIMIT_S} s")
        if process and process.poll():
            raise OSError(f"it could not start (exit status {process.returncode})")
        if process is None or process.poll() == 0:
            with open(_log(), "ab") as log:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "xuexi_core.daemon"],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                    creationflags=_detached(),
                )
        time.sleep(0.02)
    return connection


def _detached() -> int:
    if sys.platform == "win32":
        import subprocess

        return subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return 0


def _log() -> str:
    return os.path.join(link.folder(), link.LOG_FILE)


def _fail(words: list[str], category: str, code: str, message: str, hint: str) -> int:
    text = f"{category} {code}: {message} {hint}"
    error = {"category": category, "code": code, "message": message, "hint": hint}
    reply = {"ok": False, "error": error, "text": text, "images": []}
    _print(json.dumps(reply) if "--json" in words else text)
    return 1


def _print(text: str) -> None:
    """UTF-8 even where a pipe's default is a code page, which could not hold a page's text."""
    try:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace") + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:  # as under `| head`; the call itself is done
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
