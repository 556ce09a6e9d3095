"""Inputs and charts that several analyses share."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any

from workbench.core.errors import NotApplicable
from workbench.core.kinds import Integer, Reference
from workbench.core.results import Chart
from workbench.core.ruleset import Table

Level = Annotated[int, Reference("Difficulty", "The level being played.", table="difficulty")]


def a_unit(label: str, help: str, among: Collection[int] | None = None) -> Reference:
    return Reference(label, help, table="units", among=among)


def a_terrain(help: str, among: Collection[int] | None = None) -> Reference:
    return Reference("Terrain", help, table="terrain", among=among)


def count(label: str, help: str, most: int, least: int = 0, unit: str = "") -> Integer:
    return Integer(label, help, bounds=(least, most), unit=unit)


def by_row(
    label: str, unit: str, table: Table[Any], figure: Callable[[Any], int | Fraction], keys: Iterable[int] | None = None
) -> Chart:
    """A bar for each row of a table that the figure applies to."""
    points = {}
    for key in table if keys is None else keys:
        with suppress(NotApplicable):
            points[key] = figure(key)
    return Chart(label, table.spec.title, points, unit, {key: table.label(key) for key in points})
