"""Edits of many cells at once. Each works out the new values from the draft as it stands, and changes nothing."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.errors import BadValue
from workbench.core.formulas import Formula, half_up
from workbench.core.kinds import Decimal, Integer, Text
from workbench.core.problems import Cell, Key
from workbench.core.ruleset import Ruleset

SET, ADD, SUBTRACT, SCALE, DIVIDE, FORMULA = "set", "+=", "-=", "*=", "/=", "="
_ASSIGNMENT = re.compile(r"([^=<>!+*/]+?)\s*([-+*/]?=)(?!=)(.+)", re.DOTALL)
_PLACES = 6
_NUMBERS = (Integer, Decimal)

Values = dict[Cell, Any]


def matching(draft: Draft, table: str, keys: Iterable[Key], where: str | None) -> list[Key]:
    return list(filter(Formula(draft, table, where).holds, keys) if where and where.strip() else keys)


def _worked(ruleset: Ruleset, cell: Cell, operation: str, operand: Any) -> Any:
    kind = ruleset.tables[cell.table].spec.kinds[cell.field]
    if operation != FORMULA:
        if not isinstance(kind, _NUMBERS) or isinstance(operand, (str, list)):
            raise BadValue(f"{ruleset.describe(cell)}: only numbers can be added or scaled.")
        if operation == DIVIDE and not operand:
            raise BadValue(f"{ruleset.describe(cell)} cannot be divided by 0.")
        held = ruleset.value(cell)
        if operation in (ADD, SUBTRACT):
            operand = held + operand if operation == ADD else held - operand
        else:
            scaled = held * operand if operation == SCALE else held / operand
            operand = half_up(scaled) if isinstance(kind, Integer) else scaled
    if isinstance(operand, float):
        operand = round(operand, _PLACES)
        if isinstance(kind, Integer) and not operand.is_integer():
            raise BadValue(f"{ruleset.describe(cell)} would be {operand}; use round, ceil or floor for a whole number.")
    return int(operand) if isinstance(operand, bool) and isinstance(kind, _NUMBERS) else operand


def edited(draft: Draft, cells: Sequence[Cell], operation: str, text: str) -> Values:
    """The cells are of one table. SET takes a value as it is typed, and the others a formula."""
    if operation == SET or not cells:
        return dict.fromkeys(cells, text)
    formula = Formula(draft, cells[0].table, text)
    operands = {key: formula.of(key) for key in dict.fromkeys(cell.row for cell in cells)}
    return {cell: _worked(draft.ruleset, cell, operation, operands[cell.row]) for cell in cells}


def assigned(draft: Draft, table: str, keys: Sequence[Key], assignments: Iterable[str]) -> Values:
    """By lines such as "cost = ceil(attack / 2)" and "attack += 1"."""
    values: Values = {}
    for line in assignments:
        if not (match := _ASSIGNMENT.fullmatch(line.strip())):
            raise BadValue(f"{names.quoted(line)} is not of the form FIELD = FORMULA, or one with +=, -=, *= or /=.")
        field = draft.ruleset[table].spec.find_field(match[1])
        if any(cell.field == field for cell in values):
            raise BadValue(f"{field} is given two formulas; write one.")
        Formula(draft, table, match[3])  # a slip is reported even if no row is chosen
        values |= edited(draft, [Cell(table, key, field) for key in keys], match[2], match[3])
    return values


def filled_down(ruleset: Ruleset, cells: Iterable[Cell]) -> Values:
    """Each takes the value of the first of its column."""
    firsts: dict[tuple[str, str], Any] = {}
    return {cell: firsts.setdefault((cell.table, cell.field), ruleset.value(cell)) for cell in cells}


def replaced(ruleset: Ruleset, cells: Iterable[Cell], old: str, new: str, *, match_case: bool, whole: bool) -> Values:
    """Within texts, unless `whole`. Any other cell must read as `old` in full."""
    if not old:
        raise BadValue("Say what to find.")
    pattern, values = re.compile(re.escape(old), 0 if match_case else re.IGNORECASE), {}
    for cell in cells:
        text = ruleset.text(cell)
        if pattern.fullmatch(text):
            values[cell] = new
        elif not whole and isinstance(ruleset[cell.table].spec.kinds[cell.field], Text) and pattern.search(text):
            values[cell] = pattern.sub(lambda _match: new, text)
    return values
