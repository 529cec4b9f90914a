"""Keeping research off this machine and its network, which a web page could ask the model for."""

from __future__ import annotations

import asyncio
import re
import socket
from collections.abc import Sequence
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from xuexi_hookspecs.errors import XuexiError

# Browsers and Python disagree on the host of an address with a backslash or an escape in it.
_WEB = re.compile(r"https?://[^/?#\\@%\s]+(?:[/?#][^\x00-\x1f]*)?", re.IGNORECASE)
_NUMBER = re.compile(r"\d+|0x[\da-f]*")
_STAND_INS = ip_network("198.18.0.0/15")
"""A tunnelling proxy answers every name with one of these. They belong to no local network."""
_TRANSLATED = ip_network("64:ff9b::/96")
LOOKUP_S = 10


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        translated = ip_address(int(address) & 0xFFFFFFFF) if address in _TRANSLATED else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return (address.is_global and not address.is_multicast) or address in _STAND_INS


async def check_address(url: str, private_hosts: Sequence[str]) -> None:
    """Refuse an address unless it is on the public web or its host is listed."""
    host, port = _host_of(url)
    name = f"[{host}]" if ":" in host else host
    if {name, f"{name}:{port}"} & {listed.strip().lower() for listed in private_hosts}:
        return
    if f".{host}".endswith(".localhost") or not all(map(is_public, await _addresses(host))):
        message = f"{name} is this machine or a private network, where research does not go."
        hint = f'Use another source. The user can list "{name}:{port}" in tutor.private_hosts.'
        raise XuexiError("USAGE", "PRIVATE_ADDRESS", message, hint)


def _host_of(url: str) -> tuple[str, int]:
    try:
        parts = urlsplit(url)
        if _WEB.fullmatch(url) and parts.hostname:
            host = parts.hostname.encode("idna").decode("ascii").rstrip(".")
            if _NUMBER.fullmatch(host.rpartition(".")[2]):
                ip_address(host)  # systems read the other ways to write a number differently
            return host, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        pass
    message = "Only a plain http or https address, without a user name, can be read."
    raise XuexiError("ARG", "BAD_URL", message, "Give one such as https://host/path.")


async def _addresses(host: str) -> list[str]:
    lookup = asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    try:
        return [str(found[4][0]) for found in await asyncio.wait_for(lookup, LOOKUP_S)]
    except OSError as error:
        hint = "Check the address. If no site can be reached, say that you teach without sources."
        raise XuexiError("WORLD", "UNKNOWN_HOST", f"{host} was not found.", hint) from error
