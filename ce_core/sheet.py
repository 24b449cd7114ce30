"""A table being edited: the last good example, and whatever was typed that cannot go into it yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar

from ce_core import cells
from ce_core.checks import InputError
from ce_core.display import typed
from ce_core.scenario import Row, Scenario
from ce_core.shares import normalised, rebalanced

T = TypeVar("T")
Part = Literal["values", "labels", "classes"]


class Cell(NamedTuple):
    part: Part
    row: int  # 0 for a class name
    column: int


class Problem(NamedTuple):
    message: str
    cells: tuple[Cell, ...]
    can_normalise: bool = False


def put(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


@dataclass(frozen=True)
class Sheet:
    """Every edit returns a new sheet, so undo is a list of the old ones."""

    scenario: Scenario
    drafts: Mapping[Cell, str] = field(default_factory=dict)  # text that is waiting to be corrected
    recent: tuple[Cell, ...] = ()  # the probabilities typed into one row, newest first
    # By row: what the last change of kind made of it, and what it was before.
    origins: Mapping[int, tuple[Row, Row]] = field(default_factory=dict)
    soft_labels: tuple[Row, ...] = ()  # as they were when they were last switched off

    def changed(self, **changes: Any) -> "Sheet":
        return replace(self, scenario=replace(self.scenario, **changes))

    def text(self, cell: Cell) -> str:
        if cell in self.drafts:
            return self.drafts[cell]
        if cell.part == "classes":
            return self.scenario.classes[cell.column]
        return typed(getattr(self.scenario, cell.part)[cell.row][cell.column])

    def line(self, part: Part, row: int) -> tuple[Cell, ...]:
        return tuple(Cell(part, row, k) for k in range(len(self.scenario.classes)))

    def holds_shares(self, part: Part) -> bool:
        return part == "labels" or (part == "values" and self.scenario.kind == "probabilities")

    def enter(self, part: Part, row: int, texts: Mapping[int, str]) -> "Sheet":
        """Type or paste `texts`, by column, into one row."""
        line = self.line(part, row)
        entered = {line[k]: text.strip() for k, text in texts.items()}
        sheet = replace(self, drafts={**self.drafts, **entered})
        if part == "classes":
            return sheet.settled()
        if not self.holds_shares(part) or len(entered) == len(line) or set(line) <= set(self.drafts):
            return sheet._settle_row(part, row)

        good = sheet._readable(tuple(entered))
        if sum(good.values()) > 1 + 1e-14:
            return replace(sheet, drafts={**sheet.drafts, **{cell: sheet.text(cell) for cell in line}})
        recent = (*good, *(cell for cell in self.recent if cell in line and cell not in good))
        values = [good.get(cell, old) for cell, old in zip(line, getattr(self.scenario, part)[row], strict=True)]
        balanced = rebalanced(values, [cell.column for cell in recent])
        return replace(sheet._accept(part, row, balanced, tuple(good)), recent=recent)

    def settled(self) -> "Sheet":
        """Take in every draft that has become valid."""
        sheet = self._settle_names()
        for part, row in {(cell.part, cell.row) for cell in self.drafts if cell.part != "classes"}:
            sheet = sheet._settle_row(part, row)
        return sheet

    def normalise(self) -> "Sheet":
        """Divide each row that waits for a sum of 1 by its sum."""
        sheet = self
        for problem in self.problems():
            if problem.can_normalise:
                part, row, _ = problem.cells[0]
                values = normalised(list(self._readable(problem.cells).values()))
                sheet = sheet._accept(part, row, values, problem.cells)
        return sheet

    def problems(self) -> list[Problem]:
        found = []
        for part, row in sorted({(cell.part, cell.row) for cell in self.drafts}):
            waiting = tuple(cell for cell in self.line(part, row) if cell in self.drafts)
            in_cells = [problem for cell in waiting if (problem := self._cell_problem(cell))]
            found += in_cells or self._row_problems(part, row, waiting)
        return found

    def _read(self, cell: Cell) -> float:
        check = cells.check_share if self.holds_shares(cell.part) else cells.check_logit
        return check(cells.read_number(self.text(cell)))

    def _readable(self, line: Sequence[Cell]) -> dict[Cell, float]:
        return {cell: self._read(cell) for cell in line if not self._cell_problem(cell)}

    def _cell_problem(self, cell: Cell) -> Problem | None:
        try:
            if cell.part == "classes":
                others = [self.text(other) for other in self.line("classes", 0) if other != cell]
                cells.check_name(self.text(cell), others)
            else:
                self._read(cell)
        except InputError as error:
            name = cells.quoted(self.scenario.classes[cell.column])
            where = {
                "classes": f"Class {cell.column + 1}",
                "values": f"Row {cell.row + 1}, {name}",
                "labels": f"Row {cell.row + 1}, label for {name}",
            }
            return Problem(f"{where[cell.part]}: {error}", (cell,))
        return None

    def _row_problems(self, part: Part, row: int, waiting: tuple[Cell, ...]) -> list[Problem]:
        if part == "classes":
            return [Problem("This name is taken until the other class's name is corrected.", waiting)]
        values = list(self._readable(self.line(part, row)).values())
        shares = self.holds_shares(part)
        try:
            (cells.check_share_row if shares else cells.check_logit_row)(values)
        except InputError as error:
            where = f"Row {row + 1}" + (", label" if part == "labels" else "")
            return [Problem(f"{where}: {error}", waiting, can_normalise=shares and any(values))]
        return []

    def _settle_names(self) -> "Sheet":
        line = self.line("classes", 0)
        good = [cell for cell in line if cell in self.drafts and not self._cell_problem(cell)]
        names = tuple(self.text(cell) if cell in good else self.scenario.classes[cell.column] for cell in line)
        return self.changed(classes=names)._without(good) if len(set(names)) == len(names) else self

    def _settle_row(self, part: Part, row: int) -> "Sheet":
        line = self.line(part, row)
        good = self._readable(line)
        values = tuple(good.get(cell, old) for cell, old in zip(line, getattr(self.scenario, part)[row], strict=True))
        if self.holds_shares(part):
            valid = len(good) == len(line) and cells.sums_to_one(values)
        else:
            valid = max(values) > float("-inf")
        return self._accept(part, row, values, tuple(good)) if valid else self

    def _accept(self, part: Part, row: int, values: Row, done: Sequence[Cell]) -> "Sheet":
        sheet = self.changed(**{part: put(getattr(self.scenario, part), row, values)})
        return replace(sheet._without(done), recent=())

    def _without(self, done: Sequence[Cell]) -> "Sheet":
        return replace(self, drafts={cell: text for cell, text in self.drafts.items() if cell not in done})
