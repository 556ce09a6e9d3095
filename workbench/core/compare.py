"""What differs between two rulesets of one game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from workbench.core.problems import Cell, Key
from workbench.core.results import plain_figure, show_figure
from workbench.core.ruleset import Ruleset


@dataclass(frozen=True)
class Difference:
    """One field or derived value that differs. In a row that only one side has, the other side's value is None."""

    table: str
    row: Key
    field: str
    old: Any
    new: Any
    derived: bool
    preview_only: bool
    label: str
    old_text: str
    new_text: str

    @property
    def cell(self) -> Cell:
        return Cell(self.table, self.row, self.field)

    def __str__(self) -> str:
        return f"{self.label}: {self.old_text or 'nothing'} -> {self.new_text or 'nothing'}"


def changed_fields(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    for name, table in new.tables.items():
        if table is old[name]:
            continue
        for key in {**old[name], **table}:
            if table.get(key) is old[name].get(key):
                continue
            sides = [ruleset if key in ruleset[name] else None for ruleset in (old, new)]
            for field, kind in table.spec.kinds.items():
                cell = Cell(name, key, field)
                before, after = (side and kind.plain(side.value(cell)) for side in sides)
                if before != after:
                    old_text, new_text = (side.text(cell) if side else "" for side in sides)
                    label = (sides[0] or new).describe(cell)
                    yield Difference(*cell, before, after, False, kind.preview_only, label, old_text, new_text)


def moved_values(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    for name, table in new.tables.items():
        for key in table if table.spec.derived else ():
            for column in table.spec.derived if key in old[name] else ():
                before, after = old.derived(name, key, column), new.derived(name, key, column)
                if before != after:
                    values = plain_figure(before), plain_figure(after)
                    texts = show_figure(before, column.unit), show_figure(after, column.unit)
                    label = f"{table.label(key)}: {column.label}"
                    yield Difference(name, key, column.name, *values, True, False, label, *texts)
