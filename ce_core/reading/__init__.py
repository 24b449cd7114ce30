"""Pasted printouts and prediction files. Their libraries load only when something is read."""

from ce_core.reading.errors import Ambiguous, Miscoded, Unnormalised
from ce_core.reading.files import read_table
from ce_core.reading.interpretation import interpret, read_predictions
from ce_core.reading.joining import join
from ce_core.reading.labels import class_indices
from ce_core.reading.pastes import parse_array, parse_labelled, table_from_text
from ce_core.reading.predictions import Predictions
from ce_core.reading.table import Table

__all__ = [
    "Ambiguous",
    "Miscoded",
    "Predictions",
    "Table",
    "Unnormalised",
    "class_indices",
    "interpret",
    "join",
    "parse_array",
    "parse_labelled",
    "read_predictions",
    "read_table",
    "table_from_text",
]
