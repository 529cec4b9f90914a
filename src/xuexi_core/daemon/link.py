"""How a client finds the background process, and how each knows the other.

The process writes its address and two fresh secrets to a file in a private folder. A client sends
the first secret, and says nothing more until it has heard the second. So even on Windows, where the
address is a loopback port, a stranger can neither call nor pose as the process. After that, each
line is one JSON message.
"""

# pathlib would be the slowest import here.
# ruff: noqa: PTH100, PTH111, PTH118, PTH123

import json
import os
import socket
import sys

VERSION = 1
ADDRESS_FILE = "address.json"
LOG_FILE = "log.txt"
MAX_REQUEST_BYTES = 8 * 2**20
GREETING_LIMIT_S = 20

Message = dict[str, object]


def folder() -> str:
    """The process's folder, in the one that holds machine state."""
    return os.path.join(os.path.abspath(os.path.expanduser(_home())), "daemon")


def _home() -> str:
    if chosen := os.environ.get("XUEXI_HOME"):
        return chosen
    if sys.platform == "win32":
        return os.path.join(os.environ.get("LOCALAPPDATA") or "~/AppData/Local", "xuexi")
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    return os.path.join(os.environ.get("XDG_DATA_HOME", "").strip() or usual, "xuexi")


def encode(message: Message) -> bytes:
    """One line. ASCII, because an argument or a variable may not be valid Unicode."""
    return json.dumps(message).encode("ascii") + b"\n"


class Link:
    """A client's connection."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._lines = connection.makefile("rb")

    def send(self, line: bytes) -> None:
        self._connection.sendall(line)

    def receive(self) -> Message | None:
        """The next message, or None once the other side has gone."""
        line = self._lines.readline()
        return dict(json.loads(line)) if line.endswith(b"\n") else None

    def greet(self, address: str | int, knock: str, answer: str) -> bool:
        """Connect, and tell whether the process that wrote the address is the one that answers."""
        self._connection.settimeout(GREETING_LIMIT_S)
        self._connection.connect(address if isinstance(address, str) else ("127.0.0.1", address))
        self.send(f"{knock}\n".encode())
        known = self._lines.readline(len(answer) + 1) == f"{answer}\n".encode()
        self._connection.settimeout(None)
        return known

    def close(self) -> None:
        self._lines.close()
        self._connection.close()


def connect() -> Link | None:
    """A connection to the running process, or None if there is none."""
    try:
        with open(os.path.join(folder(), ADDRESS_FILE), encoding="utf-8") as file:
            found = json.load(file)
    except (FileNotFoundError, ValueError):
        return None
    if found["version"] != VERSION:
        raise OSError("it belongs to another version of xuexi; stop it with that one")
    family = socket.AF_INET
    if sys.platform != "win32" and isinstance(found["address"], str):
        family = socket.AF_UNIX
    link = Link(socket.socket(family))
    try:
        if link.greet(found["address"], found["knock"], found["answer"]):
            return link
    except (FileNotFoundError, ConnectionError):
        pass
    except TimeoutError:
        if isinstance(found["address"], str):  # whereas a port may be another program's by now
            raise OSError(f"it does not answer; end process {found['pid']}") from None
    link.close()
    return None
