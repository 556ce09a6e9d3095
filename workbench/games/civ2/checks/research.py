"""Loops among the advances, and what a change puts out of reach."""

from collections.abc import Iterator

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.problems import Cell, Fix, Problem, Severity, warning
from workbench.games.civ2.rules.tree import PREREQUISITES, tree
from workbench.games.civ2.ruleset import ADVANCES
from workbench.games.civ2.slots import NOTHING


def _prerequisites(draft: Draft) -> Iterator[Problem]:
    advances = draft.ruleset[ADVANCES]
    for loop in tree(draft.ruleset).loops:
        links = [
            Cell(ADVANCES.id, key, next(field for field in PREREQUISITES if getattr(advances[key], field) == needed))
            for key, needed in zip(loop, (*loop[1:], loop[0]), strict=True)
        ]
        cell = next((link for link in links if draft.is_changed(link)), None) or next(
            (link for link in links if _is_unlike_stock(draft, link)), links[0]
        )
        ring = [*loop[links.index(cell) :], *loop[: links.index(cell) + 1]]
        chain = "itself" if len(loop) == 1 else ", which needs ".join(map(advances.label, ring[1:]))
        message = (
            f"{advances.label(ring[0])} needs {chain}. The game loads that without a word, and crashes during play."
        )
        fix = Fix("Drop that prerequisite", values={cell: NOTHING})
        yield Problem("prerequisite-loop", Severity.ERROR, message, *cell, fix=fix)
    for key, advance in advances.items():
        if advance.prerequisite1 == advance.prerequisite2 and advance.prerequisite1 in advances:
            cell = Cell(ADVANCES.id, key, PREREQUISITES[1])
            message = f"{advances.label(key)} needs {draft.ruleset.text(cell)} twice, which is the same as once."
            yield Problem(
                "same-prerequisite", Severity.NOTE, message, *cell, fix=Fix("Drop the second", values={cell: NOTHING})
            )


def _is_unlike_stock(draft: Draft, cell: Cell) -> bool:
    figures = draft.game.stock(draft.ruleset.edition)
    return not figures.has(cell) or figures.value(cell) != draft.ruleset.value(cell)


def _cut_off(draft: Draft) -> Iterator[Problem]:
    """Published files put advances out of reach on purpose, so this tells only what the mod's own changes do."""
    ruleset, now = draft.ruleset, tree(draft.ruleset)
    lost = tree(draft.base).depth.keys() - now.depth.keys()
    changed = [
        cell
        for cell in draft.mod.changes
        if cell.table == ADVANCES.id and cell.field in PREREQUISITES and cell.row in lost
    ]
    if not changed or now.loops:
        return
    followers = [ruleset[ADVANCES].label(key) for key in sorted(lost - {cell.row for cell in changed})]
    for table in ("units", "improvements", "wonders"):
        followers += [ruleset[table].label(key) for key, row in ruleset[table].items() if row.prerequisite in lost]
    if followers:
        cut = names.listed(dict.fromkeys(ruleset[ADVANCES].label(cell.row) for cell in changed))
        message = f"{cut} can no longer be researched, which also puts {names.some(followers)} out of reach."
        yield warning("cut-off", message, changed[0])


CHECKS = (_prerequisites, _cut_off)
