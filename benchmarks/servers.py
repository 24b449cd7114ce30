"""Servers on loopback, for the benchmarks and the browser tests."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
LAB = [sys.executable, "-m", "streamlit", "run", str(ROOT / "streamlit_app.py")]
ORDINARY = [
    *(sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks" / "ordinary_page.py")),
    *("--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"),
]


class Server(NamedTuple):
    port: int
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(server: Server) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", server.port)) == 0:
                return
        if server.process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")


@contextmanager
def running(command: Sequence[str] = LAB, port: int | None = None) -> Iterator[Server]:
    """Run from an empty folder, so that only the settings beside the script apply."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("wb") as log:
        flags = ["--server.port", str(port), "--server.headless", "true"]
        process = subprocess.Popen([*command, *flags], cwd=folder, stdout=log, stderr=log)
        try:
            wait_for(server := Server(port, process, Path(log.name)))
            yield server
        finally:
            process.kill()
            process.wait()
