"""Figures that the game would misread, given other figures. A limit on one cell alone is declared on its field."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.kinds import I8, WRAPS, Numbered
from workbench.core.problems import Cell, Fix, Key, Problem, Severity, warning
from workbench.core.ruleset import Table
from workbench.core.tables import TableSpec
from workbench.games.civ2.rules import land, movement
from workbench.games.civ2.rules.principles import principles
from workbench.games.civ2.ruleset import COSMIC, UNITS
from workbench.games.civ2.slots import MAPS, MGE, NEVER, TEST_OF_TIME, on_map
from workbench.games.civ2.stock import stock
from workbench.games.civ2.tables.cosmic import Principle
from workbench.games.civ2.tables.units import NUCLEAR


def _unknown_in_row(table: Table[Any], key: Key) -> list[Problem]:
    found = []
    for field, kind in _numbered(table.spec):
        if (value := getattr(table[key], field)) not in kind.options:
            known = f"{min(kind.options)} to {max(kind.options)}"
            message = (
                f"{table.label(key)}: {kind.label} is {value}. The game knows {known}; it "
                "loads others, to unknown effect."
            )
            found.append(warning("unknown-number", message, Cell(table.spec.id, key, field)))
    return found


@cache
def _numbered(spec: TableSpec[Any]) -> list[tuple[str, Numbered]]:
    return [(field, kind) for field, kind in spec.kinds.items() if isinstance(kind, Numbered)]


def _unknown_numbers(table: Table[Any]) -> list[Problem]:
    return [problem for problems in table.each(_unknown_in_row) for problem in problems]


def _numbers(draft: Draft) -> Iterator[Problem]:
    for table in draft.ruleset.tables.values():
        yield from table.memo(_unknown_numbers)


def _clamped(draft: Draft) -> Iterator[Problem]:
    """The stock file has two such figures itself, which are not worth a word in every file made from it."""
    ruleset = draft.ruleset
    for field, kind in ruleset[COSMIC].spec.kinds.items():
        written, read = ruleset.value(cell := Cell(COSMIC.id, 0, field)), getattr(principles(ruleset), field)
        if written == read or not isinstance(kind, Principle) or written == stock(MGE).value(cell):
            continue
        if ruleset.edition in TEST_OF_TIME:
            yield warning(
                "odd-value", f"{kind.label} is {written}, which the game may divide by. The previews take {read}.", cell
            )
        else:
            fix = Fix(f"Set to {read}", values={cell: read})
            yield warning("clamped", f"{kind.label} is {written}. The game silently reads it as {read}.", cell, fix)


def _moves(draft: Draft) -> Iterator[Problem]:
    units, road = draft.ruleset[UNITS], principles(draft.ruleset).road_multiplier
    most = movement.most_moves(road)
    for key, unit in units.items():
        if not 0 <= unit.moves <= most:
            steps, cell = movement.stored_steps(unit.moves, road), Cell(UNITS.id, key, "moves")
            effect = (
                f"{names.counted(steps, 'step')} of {road} to a move"
                if steps > 0
                else f"{steps}, so the unit could not move"
            )
            message = (
                f"{units.label(key)}: Moves is {unit.moves}. The game keeps it times the road multiplier of {road} "
                f"in a signed byte, and would read {effect}."
            )
            legal = min(max(unit.moves, 0), most)
            yield Problem(
                WRAPS,
                Severity.ERROR,
                message,
                *cell,
                fix=Fix(f"Set to {legal}", values={cell: legal}),
                excess=abs(unit.moves * road - I8.high),
            )


def _nuclear(draft: Draft) -> Iterator[Problem]:
    for key, unit in draft.ruleset[UNITS].items():
        if NUCLEAR <= unit.attack <= I8.high and "missile" not in unit.flags:
            cell = Cell(UNITS.id, key, "attack")
            message = (
                f"{draft.ruleset.describe(cell)} is {unit.attack}. From {NUCLEAR} up the game makes it a "
                "nuclear weapon, though it is no missile."
            )
            yield warning("nuclear", message, cell, Fix(f"Set to {NUCLEAR - 1}", values={cell: NUCLEAR - 1}))


def _idle_work(table: Table[Any]) -> list[Problem]:
    jobs = ((key, job) for key, row in table.items() for job in ("irrigation", "mining") if getattr(row, job) == NEVER)
    cells = [Cell(table.spec.id, key, f"{job}_ai") for key, job in jobs if getattr(table[key], f"{job}_ai") > 0]
    if not cells:
        return []
    where = names.some(dict.fromkeys(table.label(cell.row) for cell in cells))
    message = (
        f"The computer is told to irrigate or mine {where}, where that is not possible. It has been seen to do it."
    )
    return [warning("ai-works-anyway", message, cells[0], Fix("Tell it never to", values=dict.fromkeys(cells, 0)))]


def _terrain(draft: Draft) -> Iterator[Problem]:
    ruleset = draft.ruleset.as_read
    for table in (ruleset[name] for number in range(MAPS) if (name := on_map("terrain", number)) in ruleset.tables):
        yield from table.memo(_idle_work)
        work = {int(key): land.work(ruleset, int(key), terrain, "transform") or 0 for key, terrain in table.items()}
        if endless := [key for key, turns in work.items() if turns > land.MOST_WORK]:
            message = (
                f"Transforming {names.some(map(table.label, endless))} never ends: the move cost times the "
                f"transform work is above {land.MOST_WORK}, the most that the game counts to."
            )
            yield warning("endless-work", message, Cell(table.spec.id, endless[0], "transform"))


CHECKS = (_numbers, _clamped, _moves, _nuclear, _terrain)
