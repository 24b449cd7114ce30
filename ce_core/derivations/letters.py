"""Formulas are written once, with @t, @p, @z, @k, @K, @i and @N for the letters that a course chooses."""

from dataclasses import replace

from ce_core.derivations.step import Step, Worked
from ce_core.notation import Notation
from ce_core.scenario import Unit


def spell(steps: list[Step], notation: Notation, unit: Unit = "nats") -> list[Step]:
    r"""Put the notation's letters in, and write @log as \log or \log_2. Captions are left as they are."""
    letters = vars(notation) | {"z": notation.z_tex, "log": r"\log_2" if unit == "bits" else r"\log"}

    def fill(text: str) -> str:
        for placeholder, letter in letters.items():
            text = text.replace("@" + placeholder, letter)
        return text

    return [
        replace(
            step,
            reason=fill(step.reason),
            formulas=tuple(map(fill, step.formulas)),
            numbers=tuple(Worked(fill(line.tex), line.caption) for line in step.numbers),
        )
        for step in steps
    ]
