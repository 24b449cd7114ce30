"""The current example as files to take away.

Each export takes `(scenario, notation, binary=False)`. With `binary`, the scenario is the passengers and the subject
is BCE; otherwise it is softmax, cross-entropy, the fused form, the batch mean and the gradient.
"""

from ce_core.exports.beamer import latex
from ce_core.exports.jupyter import notebook
from ce_core.exports.libraries import snippets
from ce_core.exports.printable import worksheet

__all__ = ["latex", "notebook", "snippets", "worksheet"]
