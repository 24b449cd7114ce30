"""Classroom mode: the app on the local network, with limits that keep one visitor from stalling the room."""

import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

import psutil
import streamlit as st

VARIABLE = "CE_LAB_CLASSROOM"
UPLOAD_MB = 5
VIRTUAL = re.compile(r"(?i)docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|u?tun|tap|wg|tailscale|zt")


def is_on() -> bool:
    return os.environ.get(VARIABLE) == "1"


def local_addresses() -> list[str]:
    """This computer's network addresses, likeliest first. They are read from its interfaces; nothing is sent."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(VIRTUAL.match(name)), address.is_link_local, not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not (address := ipaddress.ip_address(entry.address)).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def for_others(url: str) -> str:
    """The lecturer's browser may say localhost, which on a student's phone is the phone."""
    parts = urlsplit(url)
    if not is_on() or parts.hostname not in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
        return url
    return parts._replace(
        netloc=st.get_option("browser.serverAddress") + (f":{parts.port}" if parts.port else "")
    ).geturl()
