"""Search in tiers, and stop at the first that fits: the number is right, one cause, two causes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ce_core.checks import InputError
from ce_core.diagnosis.causes import CAUSES
from ce_core.diagnosis.comparison import Stage, compare
from ce_core.diagnosis.departures import CLIPS, Departure, join, recipe_of, variants
from ce_core.diagnosis.observed import Observed, read_observed
from ce_core.diagnosis.pipeline import Recipe, Work, report, score_rows, start, unchanged
from ce_core.diagnosis.problem import Problem, read_problem
from ce_core.diagnosis.tolerance import Blur

MOST_CELLS = 10_000_000  # as many as a file may hold
# Effort is counted in cells that pass through the pipeline, so that a search ends alike on every machine.
MOST_EFFORT = 40_000_000
EFFORT_OF_A_CALL = 2_000
ROWS_REMEMBERED = 4_000_000
# The more values are tried, the likelier is a match by luck. Luck is judged among numbers this near, relatively.
NEIGHBOURHOOD = 0.25
MOST_LUCK = 0.012
# These give many values close together, so even alone they are not reported when luck could explain the match.
CROWDED = {"mean-of-batch-means", "divided-by-n-twice", "bfloat16-rounding"}


@dataclass(frozen=True)
class Finding:
    causes: tuple[str, ...]  # ids in CAUSES; none if the number is right
    value: float
    rank: int  # from 1. Findings that give the same value tie, and share a rank
    variant: str
    weak: bool  # the number has so few digits that it could well match by luck
    _problem: Problem = field(repr=False, compare=False)
    _recipe: Recipe = field(repr=False, compare=False)

    @cached_property
    def comparison(self) -> tuple[Stage, ...]:
        """The right calculation and this one, side by side."""
        return compare(self._problem, self._recipe)


class Diagnosis(NamedTuple):
    findings: list[Finding]
    cut_short: bool  # the input is so large that not everything was tried
    needs_digits: bool  # nothing fits, and rarer explanations were left out because they could match by luck


def diagnose(
    observed: str | float,
    labels: ArrayLike,
    *,
    logits: ArrayLike | None = None,
    probabilities: ArrayLike | None = None,
    task: str = "multiclass",
    class_names: Sequence[str] | None = None,
    **options: Any,
) -> list[Finding]:
    """What reproduces the loss that a person saw, likeliest first. `options` are those of the loss.

    >>> diagnose("tensor(0.5514)", [1], probabilities=[[0, 1, 0]])[0].causes
    ('softmax-applied-twice',)
    """
    return investigate(
        observed, labels, logits=logits, probabilities=probabilities, task=task, class_names=class_names, **options
    ).findings


def investigate(
    observed: str | float,
    labels: ArrayLike,
    *,
    logits: ArrayLike | None = None,
    probabilities: ArrayLike | None = None,
    task: str = "multiclass",
    class_names: Sequence[str] | None = None,
    **options: Any,
) -> Diagnosis:
    """The findings of `diagnose`, and whether the search left anything out."""
    seen = read_observed(observed)
    problem = read_problem(labels, logits, probabilities, task, class_names, options, MOST_CELLS)
    with np.errstate(all="ignore"):
        search = _Search(problem, seen)
        matches = search.through_the_tiers()
    return Diagnosis(_rank(matches, problem), search.cut_short, search.needs_digits and not matches)


class _Candidate(NamedTuple):
    departures: tuple[Departure, ...]
    value: float
    luck: float = 0.0


def _same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6) or (math.isnan(a) and math.isnan(b))


def _rank(matches: list[_Candidate], problem: Problem) -> list[Finding]:
    """One finding for each set of causes, with those that give the same value together."""
    firsts: dict[tuple[str, ...], _Candidate] = {}
    for match in matches:
        firsts.setdefault(tuple(sorted(departure.cause for departure in match.departures)), match)
    findings: list[Finding] = []
    while firsts:
        rank, value = len(findings) + 1, next(iter(firsts.values())).value
        for causes in [causes for causes, match in firsts.items() if _same(match.value, value)]:
            departures, its_value, luck = firsts.pop(causes)
            variant = join(*(departure.variant for departure in departures))
            findings.append(Finding(causes, its_value, rank, variant, luck > MOST_LUCK, problem, recipe_of(departures)))
    return findings


class _Search:
    def __init__(self, problem: Problem, seen: Observed) -> None:
        self.problem, self.seen = problem, seen
        self.work, self.blur = start(problem), Blur(problem)
        self.effort = 0
        self.cut_short = self.needs_digits = False
        self.scored = lru_cache(ROWS_REMEMBERED // problem.rows)(partial(score_rows, self.work))
        self.radius = NEIGHBOURHOOD * abs(seen.value) or NEIGHBOURHOOD
        self.neighbours: set[int] = set()  # the numbers near theirs that something tried so far would print
        self.baseline = self.try_out(())

    def through_the_tiers(self) -> list[_Candidate]:
        if self.has_a_loss() and (matches := self.matches([self.baseline])):
            return matches
        everything = [departure for cause in CAUSES for departure in variants(cause, self.problem)]
        singles: list[_Candidate] = []
        matches = self.matches(self.singles([d for d in everything if not d.unusual], singles))
        if matches or not math.isfinite(self.seen.value) or self.seen.value == 0:
            return matches  # NaN, ∞ and 0 have no digits with which to tell far-fetched explanations apart
        unusual = self.singles([d for d in everything if d.unusual], [])
        return self.matches(unusual, MOST_LUCK / 2) or self.matches(self.pairs(singles), MOST_LUCK)

    def has_a_loss(self) -> bool:
        try:
            self.baseline = _Candidate((), self.problem.right_value())
        except InputError:
            return False
        return True

    def spend(self, runs: float) -> None:
        self.effort += int(runs * (self.problem.predictions.size + self.problem.rows // 2 + EFFORT_OF_A_CALL))

    def is_spent(self) -> bool:
        self.cut_short |= self.effort > MOST_EFFORT
        return self.cut_short

    def score(self, recipe: Recipe) -> Work:
        """The rows' losses. Recipes that differ only in how they average and report them share this work."""
        if recipe.logarithm in CLIPS.values():
            unclipped = self.score(recipe._replace(logarithm=unchanged))
            if not unclipped.is_extreme:
                return unclipped
        misses = self.scored.cache_info().misses
        scored = self.scored(recipe.pieces)
        self.spend(self.scored.cache_info().misses - misses)
        return scored

    def try_out(self, departures: tuple[Departure, ...]) -> _Candidate:
        recipe = recipe_of(departures)
        self.spend(0.05)
        return _Candidate(departures, report(self.score(recipe), recipe))

    def singles(self, departures: list[Departure], tried: list[_Candidate]) -> Iterator[_Candidate]:
        """Each departure that changes something. `tried` gathers those that are worth pairing."""
        values: dict[str, list[float]] = {}
        for departure in departures:
            if self.is_spent():
                return
            single = self.try_out((departure,))
            earlier = values.setdefault(departure.cause, [])
            if any(_same(single.value, value) for value in earlier[:20]):
                continue
            earlier.append(single.value)
            if departure.brings_clip:
                clip_alone = departure._replace(changes={"logarithm": departure.changes["logarithm"]})
                if _same(single.value, self.try_out((clip_alone,)).value):
                    continue
            tried.append(single)
            if departure.explains_refusal or not _same(single.value, self.baseline.value):
                yield single

    def pairs(self, singles: list[_Candidate]) -> Iterator[_Candidate]:
        """Two departures at different steps, the commonest first."""

        def is_idle(single: _Candidate) -> bool:
            return math.isfinite(single.value) and _same(single.value, self.baseline.value)

        def are_compatible(a: _Candidate, b: _Candidate) -> bool:
            (first,), (second,) = a.departures, b.departures
            if first.cause == second.cause or first.changes.keys() & second.changes:
                return False
            # A clip that changes nothing by itself may still rescue another departure's infinity.
            return not (is_idle(a) or is_idle(b)) or not math.isfinite(a.value + b.value)

        causes = [single.departures[0].cause for single in singles]
        rarity = [CAUSES[cause].rarity + 0.3 * (i - causes.index(cause)) for i, cause in enumerate(causes)]
        for i, j in sorted(combinations(range(len(singles)), 2), key=lambda pair: rarity[pair[0]] + rarity[pair[1]]):
            if are_compatible(singles[i], singles[j]):
                if self.is_spent():
                    return
                pair = self.try_out(singles[i].departures + singles[j].departures)
                if not any(_same(pair.value, other.value) for other in (singles[i], singles[j], self.baseline)):
                    yield pair

    def matches(self, candidates: Iterable[_Candidate], most_luck: float = math.inf) -> list[_Candidate]:
        """The candidates that fit, until so many have been tried that a fit would be no evidence."""
        found: list[_Candidate] = []
        for candidate in candidates:
            if not math.isfinite(candidate.value - self.seen.value):
                found += [candidate] * _same(candidate.value, self.seen.value)
                continue
            gap = abs(candidate.value - self.seen.value)
            if gap <= max(self.radius, self.seen.rounding):
                self.neighbours.add(hash(candidate.value // max(self.seen.rounding, 1e-9 * self.radius)))
            if self.luck(self.seen.rounding) > most_luck:
                self.needs_digits = True
                break
            tolerance = self.seen.rounding
            if tolerance < gap <= tolerance + self.blur.reach(candidate.value) and not self.is_spent():
                tolerance += self.blur.spread(self.work, recipe_of(candidate.departures), candidate.value)
                self.spend(self.blur.probes + 1)
            if gap <= tolerance:
                luck = self.luck(tolerance)
                is_crowded = any(d.cause in CROWDED and d.variant for d in candidate.departures)
                if luck <= min(most_luck, MOST_LUCK if is_crowded else math.inf):
                    found.append(candidate._replace(luck=luck))
                else:
                    self.needs_digits = True
        return found

    def luck(self, tolerance: float) -> float:
        """The share of the numbers near theirs that would have matched one of the values tried so far."""
        return len(self.neighbours) * tolerance / self.radius
