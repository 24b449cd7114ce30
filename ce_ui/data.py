"""The bundled data sets, read once."""

from functools import cache

import numpy as np

from ce_core import titanic
from ce_core.titanic import Table
from ce_ui import HOME

TITANIC_CREDIT = (
    "Data: titanic3, by Frank E. Harrell Jr. and Thomas Cason. Data obtained from http://hbiostat.org/data "
    "courtesy of the Vanderbilt University Department of Biostatistics."
)
PENGUIN_CREDIT = "Data: Palmer penguins, by Allison Horst, Alison Hill and Kristen Gorman (CC0)."


@cache
def table(name: str) -> Table:
    rows = np.genfromtxt(HOME / "assets" / f"{name}.csv", delimiter=",", names=True)
    return {column: rows[column] for column in rows.dtype.names or ()}


@cache
def titanic_groups() -> list[titanic.Group]:
    return titanic.groups(table("titanic"))
