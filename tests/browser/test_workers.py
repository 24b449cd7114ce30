"""The nginx configuration in the docs, with two real workers on loopback."""

import shutil
import subprocess

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks import servers
from ce_core import link
from ce_core.scenario import Scenario
from tests.browser.test_own_model import PETS, PETS_LOSS, upload


@pytest.fixture
def hall(tmp_path, monkeypatch):
    nginx = (
        shutil.which("nginx")
        or shutil.which("/usr/sbin/nginx")
        or pytest.skip("several workers: nginx is not installed")
    )
    monkeypatch.setenv("STREAMLIT_SERVER_COOKIE_SECRET", "the same for both")
    with servers.running() as first, servers.running() as second:
        config, port = (servers.ROOT / "docs" / "nginx.conf").read_text(), servers.free_port()
        for shipped, ours in ((8511, first.port), (8512, second.port), (8080, port)):
            config = config.replace(f":{shipped};", f":{ours};")
        (tmp_path / "nginx.conf").write_text(config)
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                servers.wait_for(front := servers.Server(port, process, first.log))
                yield front, [first, second]
            finally:
                process.terminate()


def sockets(worker):
    return sum(socket.status == "ESTABLISHED" for socket in psutil.Process(worker.process.pid).net_connections())


def test_students_of_a_stopped_worker_get_their_examples_back(hall, new_visitor):
    front, workers = hall
    students = []
    while not (students and all(map(sockets, workers))):
        assert len(students) < 14, "Every student went to the same worker"
        students.append(student := new_visitor(front.url))
        student.open()
        student.type(0, 0, str(10 + len(students)))
        student.stored(lambda d: d.example.values[0][0] == 10 + len(students))
    workers[0].process.kill()
    for number, student in enumerate(students, 11):
        student.type(0, 1, "7")
        student.stored(lambda d, number=number: d.example.values[0][:2] == (number, 7))

    page = students[0].go("Score it")
    upload(page, PETS)
    expect(page.locator(".lab-tiles")).to_contain_text(PETS_LOSS)


def test_the_longest_link_and_an_upload_pass_through(hall, new_visitor):
    values, labels = (
        tuple(map(tuple, rows)) for rows in np.random.default_rng(0).dirichlet([0.02] * 20, (2, 50)).tolist()
    )
    document = link.Document(Scenario(tuple("abcdefghijklmnopqrst"), "probabilities", values, labels))
    visitor = new_visitor(hall[0].url)
    visitor.open("?s=1." + "A" * (link.MAX_LINK - 2))
    expect(visitor.page.get_by_test_id("stAlertContentError")).to_contain_text("damaged")
    page = visitor.open("score", document)
    upload(page, PETS)
    expect(page.locator(".lab-tiles")).to_contain_text(PETS_LOSS)
    assert visitor.stored(bool) == document
