"""The mathematics of Cross-Entropy Lab. Importing it needs only NumPy."""

from ce_core.activations import log_softmax, sigmoid, softmax
from ce_core.binary import binary_cross_entropy, binary_cross_entropy_gradient
from ce_core.checks import InputError
from ce_core.diagnosis import diagnose
from ce_core.information import entropy, kl_divergence
from ce_core.multiclass import cross_entropy, cross_entropy_gradient
from ce_core.reading import parse_array, read_predictions
from ce_core.training import train

__all__ = [
    "InputError",
    "binary_cross_entropy",
    "binary_cross_entropy_gradient",
    "cross_entropy",
    "cross_entropy_gradient",
    "diagnose",
    "entropy",
    "kl_divergence",
    "log_softmax",
    "parse_array",
    "read_predictions",
    "sigmoid",
    "softmax",
    "train",
]
