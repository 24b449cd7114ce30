"""What the web server does beside Streamlit: it serves our scripts, compresses, and sweeps up."""

import asyncio
import ctypes
import gc
import hashlib
import os
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.state import SessionState

SWEEP_SECONDS = 15
WEB = Path(__file__).parent / "web"
# The address changes with the files, so no browser runs an old copy against a new server.
WEB_PATH = "lab-" + hashlib.sha256(b"".join(file.read_bytes() for file in sorted(WEB.iterdir()))).hexdigest()[:8]

# Arrow's own allocator keeps what its threads have freed. The system's can be made to give it back.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

# When another site's page knocks, Streamlit asks other hosts for our own addresses to see if it is us. It is not.
net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def routes() -> list[BaseRoute]:
    base = st.get_option("server.baseUrlPath").strip("/")
    return [Mount(f"/{base}/{WEB_PATH}" if base else f"/{WEB_PATH}", StaticFiles(directory=WEB))]


def sweep() -> None:
    """Give back the memory of visitors who have left, and their uploads with it."""
    # Streamlit holds a session for two minutes in case it reconnects, but drops it only when the next one ends.
    sessions: Any = Runtime.instance()._session_mgr
    with sessions._storage_lock:
        departed = [info.session for _, info in sessions._session_storage._cache.expire()]
    while departed:
        # Emptied here, because Streamlit's own loop keeps hold of the last session that it served.
        departed[-1].shutdown()
        departed.pop()._session_state = SessionState()
    gc.collect()  # our settings turn off the collection after every run
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)  # glibc keeps freed memory until it is asked


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    async def keep_sweeping() -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            sweep()

    gc.freeze()  # what is loaded by now lives for ever, so no collection need look at it
    task = asyncio.create_task(keep_sweeping())
    yield
    task.cancel()


def middleware() -> list[Middleware]:
    return [Middleware(GZipMiddleware, compresslevel=5)]
