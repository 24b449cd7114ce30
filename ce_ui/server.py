"""What the web server does beside Streamlit: it serves our scripts and styles, compressed."""

import hashlib
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from streamlit import net_util

WEB = Path(__file__).parent / "web"
# The address changes with the files, so no browser runs an old copy against a new server.
WEB_PATH = "lab-" + hashlib.sha256(b"".join(file.read_bytes() for file in sorted(WEB.iterdir()))).hexdigest()[:8]

# When another site's page knocks, Streamlit asks other hosts for our own addresses to see if it is us. It is not.
net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def routes() -> list[BaseRoute]:
    base = st.get_option("server.baseUrlPath").strip("/")
    return [Mount(f"/{base}/{WEB_PATH}" if base else f"/{WEB_PATH}", StaticFiles(directory=WEB))]


def middleware() -> list[Middleware]:
    return [Middleware(GZipMiddleware, compresslevel=5)]
