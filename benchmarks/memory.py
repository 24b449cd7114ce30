"""The server's memory while students come and go for ten minutes, and after large uploads."""

import asyncio
import itertools
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import servers
from benchmarks.browser import chromium
from benchmarks.hall import INTERVAL, LESSONS
from benchmarks.reading import write_files
from benchmarks.students import Student

MINUTES = 10
SEATS = 50
UPLOADS = 3


def megabytes(server: servers.Server) -> str:
    return f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:.0f}"


async def come_and_go(server: servers.Server) -> None:
    """Each seat is taken by one student after another, for about half a minute each."""
    end, numbers = time.monotonic() + 60 * MINUTES, itertools.count()

    async def seat(delay: float) -> None:
        await asyncio.sleep(delay)
        while time.monotonic() < end:
            number = next(numbers)
            student = Student(server, LESSONS[number % len(LESSONS)], seed=number)
            await student.join()
            for _ in range(student.random.randint(3, 9)):
                await asyncio.sleep(INTERVAL)
                await student.edit()
            await student.leave()

    async def watch() -> list[str]:
        return [await asyncio.sleep(60, "") + megabytes(server) for _ in range(MINUTES)]

    readings, _ = await asyncio.gather(watch(), asyncio.gather(*(seat(INTERVAL * n / SEATS) for n in range(SEATS))))
    print(f"MB at each minute, as {next(numbers)} students came and went: {', '.join(readings)}")


def uploads(server: servers.Server) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:

        def score(rows: int, visitors: int) -> None:
            write_files(Path(folder), rows)
            for _ in range(visitors):
                page = browser.new_page()
                page.goto(f"{server.url}/score")
                page.locator("input[type=file]").first.set_input_files(Path(folder) / "plain.csv")
                page.get_by_text("Takeaway").wait_for(timeout=180_000)

        score(100, 1)  # loads the libraries that reading needs
        before = megabytes(server)
        score(1_000_000, UPLOADS)
        during = megabytes(server)
    time.sleep(160)  # two minutes in which the visitors may reconnect, and two sweeps
    print(
        f"MB around {UPLOADS} uploads of 1,000,000 rows: {before} before, {during} while open, {megabytes(server)} "
        "after"
    )


def main() -> None:
    with servers.running() as server:
        asyncio.run(come_and_go(server))
    with servers.running() as server:
        uploads(server)


if __name__ == "__main__":
    main()
