"""Server CPU for one edit on each page, beside the ordinary page."""

import asyncio

import psutil

from benchmarks import servers
from benchmarks.students import ORDINARY, Student
from ce_ui.navigation import PAGES


async def milliseconds_per_edit(server: servers.Server, page: str, edits: int) -> float:
    student, process = Student(server, page, seed=0), psutil.Process(server.process.pid)
    await student.join()
    for _ in range(3):
        await student.edit()
    before = sum(process.cpu_times()[:2])
    for _ in range(edits):
        await student.edit()
        await asyncio.sleep(0.4 if page == ORDINARY else 0.02)  # time for the clean-up after a run
    spent = sum(process.cpu_times()[:2]) - before
    await student.leave()
    return float(1000 * spent / edits)


async def milliseconds_to_train(server: servers.Server) -> float:
    """The first visit to /training on a warm server: both default runs, their figures and the page."""
    process = psutil.Process(server.process.pid)
    for page in ("binary", "training"):
        student, before = Student(server, page, seed=0), sum(process.cpu_times()[:2])
        await student.join()
        await student.leave()
    return float(1000 * (sum(process.cpu_times()[:2]) - before))


def main() -> None:
    with servers.running(servers.ORDINARY) as server:
        peer = asyncio.run(milliseconds_per_edit(server, ORDINARY, 20))
    print(f"| page | CPU ms per edit | ordinary ÷ ours |\n|---|---|---|\n| ordinary page | {peer:.0f} | |")
    with servers.running() as server:
        ours = asyncio.run(milliseconds_to_train(server))
        print(f"| `/training`, first visit, with both default runs | {ours:.0f} | {peer / ours:.1f} |")
        for page in PAGES:
            ours = asyncio.run(milliseconds_per_edit(server, page.address, 60))
            print(f"| `/{page.address}` | {ours:.1f} | {peer / ours:.1f} |")


if __name__ == "__main__":
    main()
