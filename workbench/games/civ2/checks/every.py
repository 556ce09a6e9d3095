"""All of the checks."""

from collections.abc import Iterator

from workbench.core.draft import Draft
from workbench.core.problems import Problem
from workbench.games.civ2.checks import build_lists, figures, research, rows
from workbench.games.civ2.rules.tree import tree


def problems(draft: Draft) -> Iterator[Problem]:
    # In a loop every advance follows from every other, so most units would seem obsolete from the start.
    of_units = () if tree(draft.ruleset).loops else build_lists.CHECKS
    for check in (*figures.CHECKS, *research.CHECKS, *of_units, *rows.CHECKS):
        yield from check(draft)
