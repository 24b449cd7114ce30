"""Keras runs in a process of its own: once it is imported, Streamlit clears its session after every script run."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec

import pytest


def with_frameworks(function, *arguments):
    pytest.importorskip("torch", reason="PyTorch is not installed: it comes with the frameworks extra")
    if find_spec("keras") is None:
        pytest.skip("Keras is not installed: it comes with the frameworks extra")
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
