"""Why doesn't my number match? Find the departures from the right calculation that reproduce a loss."""

from ce_core.diagnosis.causes import CAUSES, UNSEEN, Cause
from ce_core.diagnosis.comparison import Stage
from ce_core.diagnosis.departures import reproduce
from ce_core.diagnosis.problem import right_value
from ce_core.diagnosis.search import MOST_CELLS, Diagnosis, Finding, diagnose, investigate

__all__ = [
    "CAUSES",
    "MOST_CELLS",
    "UNSEEN",
    "Cause",
    "Diagnosis",
    "Finding",
    "Stage",
    "diagnose",
    "investigate",
    "reproduce",
    "right_value",
]
