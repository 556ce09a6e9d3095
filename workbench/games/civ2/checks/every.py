"""All of the checks."""

from collections.abc import Iterator

from workbench.core.draft import Draft
from workbench.core.problems import Problem
from workbench.games.civ2.checks import build_lists, figures, research, rows


def problems(draft: Draft) -> Iterator[Problem]:
    for check in (*figures.CHECKS, *research.CHECKS, *build_lists.CHECKS, *rows.CHECKS):
        yield from check(draft)
