"""A lecture hall on one process: how long students wait for an edit, beside the ordinary page."""

import asyncio
import time
from collections.abc import Sequence

import numpy as np

from benchmarks import servers
from benchmarks.students import ORDINARY, Student

LESSONS = ("", "softmax", "cross-entropy", "binary", "loss-curves", "training", "information")
INTERVAL = 5.0
SECONDS = 30.0
SIZES = (30, 50, 75, 100, 125, 150, 175, 200)


async def waits(server: servers.Server, pages: Sequence[str], size: int, at_once: bool = False) -> list[float]:
    """Each student edits every five seconds, give or take one. Any error ends the benchmark."""
    students = [Student(server, pages[n % len(pages)], seed=n) for n in range(size)]
    for student in students:
        await student.join()
    for student in students[: len(pages)]:
        await student.edit()
    start = time.perf_counter()

    async def work(student: Student) -> list[float]:
        times, due = [], start + student.random.uniform(0, INTERVAL)
        while due < start + SECONDS:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            times.append(await student.edit())
            due = max(due + INTERVAL + student.random.uniform(-1, 1), time.perf_counter())
        return times

    if at_once:
        seconds = await asyncio.gather(*(student.edit() for student in students))
    else:
        seconds = [wait for times in await asyncio.gather(*map(work, students)) for wait in times]
    await asyncio.gather(*(student.leave() for student in students))
    return seconds


def p95(command: Sequence[str], pages: Sequence[str], size: int, at_once: bool = False) -> float:
    with servers.running(command) as server:
        return float(np.quantile(asyncio.run(waits(server, pages, size, at_once)), 0.95))


def main() -> None:
    print("| students | p95, ours | p95, ordinary | ordinary ÷ ours |\n|---|---|---|---|")
    found = {}
    for at_once in (True, False):
        found[100], peer = p95(servers.LAB, LESSONS, 100, at_once), p95(servers.ORDINARY, [ORDINARY], 100, at_once)
        how = "all at once" if at_once else "every 5 s"
        print(f"| 100, {how} | {found[100]:.3f} s | {peer:.1f} s | {peer / found[100]:.0f} |")
    print("\n| students, every 5 s | p95 | ÷ that of 30 |\n|---|---|---|")
    for size in SIZES:
        found[size] = found.get(size) or p95(servers.LAB, LESSONS, size)
        print(f"| {size} | {found[size]:.3f} s | {found[size] / found[30]:.1f} |")
        if found[size] > 2 * found[30]:
            break


if __name__ == "__main__":
    main()
