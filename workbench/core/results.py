"""What an analysis answers: named results, and the steps that led to them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from workbench.core import names
from workbench.core.distribution import Distribution
from workbench.core.tables import Figure

CHANCE = "chance"
"""The unit of a figure from 0 to 1 that is shown as a percentage."""

_PLAIN_PLURAL = re.compile(r"(?<=[a-z][^s])(?<!ie)(?<!se)s\b")

Steps = list[str]
"""A rule appends its working here, one line a step."""


def show_figure(figure: Figure, unit: str = "") -> str:
    if figure is None or isinstance(figure, str):
        return figure or ""
    if unit == CHANCE:
        chance = float(figure)
        # A long shot must not read as impossible, nor a near certainty as certain.
        if 0 < chance < 0.0005 or 0.9995 <= chance < 1:
            return "<0.1%" if chance < 0.5 else ">99.9%"
        return f"{chance * 100:.1f}".removesuffix(".0") + "%"
    return str(int(figure)) if figure == int(figure) else f"{float(figure):.3f}".rstrip("0").rstrip(".")


def with_unit(figure: Figure, unit: str) -> str:
    text = show_figure(figure, unit)
    if text == "1":
        unit = _PLAIN_PLURAL.sub("", unit, count=1)
    return text if unit in ("", CHANCE) or not text else f"{text}{'' if unit == '%' else ' '}{unit}"


def plain_figure(figure: Figure) -> int | float | str | None:
    if isinstance(figure, Fraction):
        return int(figure) if figure.denominator == 1 else float(figure)
    return figure


class Result(NamedTuple):
    """A `headline` is shown above the plot; the others only repeat what the plot shows."""

    label: str
    value: Figure
    unit: str = ""
    headline: bool = True


class Chart(NamedTuple):
    """Figures to plot. With `labels` the points are categories; without, they are whole numbers along an axis."""

    label: str
    axis: str
    points: Mapping[Any, int | Fraction]
    unit: str = CHANCE
    labels: Mapping[Any, str] | None = None

    def name_of(self, point: object) -> str:
        return self.labels[point] if self.labels else str(point)


@dataclass
class Report:
    """`notes` say what the model leaves out or is unsure of."""

    results: dict[str, Result] = field(default_factory=dict)
    charts: dict[str, Chart] = field(default_factory=dict)
    steps: Steps = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, name: str, label: str, value: Figure, unit: str = "", *, headline: bool = True) -> None:
        self.results[name] = Result(label, value, unit, headline)

    def add_outcomes(self, name: str, label: str, outcomes: Distribution[str], labels: Mapping[str, str]) -> None:
        """Chart a distribution, in the order of `labels`."""
        points = {outcome: outcomes.chance(outcome) for outcome in labels}
        self.charts[name] = Chart(label, "Outcome", points, CHANCE, labels)

    def only(self, wanted: str) -> "Report":
        name = names.find("result", wanted, {name: name for name in (*self.results, *self.charts)})
        if name in self.results:
            return replace(self, results={name: self.results[name]}, charts={})
        return replace(self, results={}, charts={name: self.charts[name]})

    def plain(self) -> dict[str, Any]:
        """Every result and chart as JSON would hold it."""
        charts = {
            name: {str(point): plain_figure(figure) for point, figure in chart.points.items()}
            for name, chart in self.charts.items()
        }
        return {**{name: plain_figure(result.value) for name, result in self.results.items()}, **charts}
