"""Moving, seeing and taking cover."""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Any

from workbench.core.analysis import Analysis, Inputs, as_input
from workbench.core.kinds import U8, Toggle
from workbench.core.results import CHANCE, Report, Steps
from workbench.core.ruleset import Ruleset
from workbench.games.colonization.analyses.common import a_terrain, a_unit, by_row, count
from workbench.games.colonization.rules import movement, strength
from workbench.games.colonization.ruleset import TERRAIN, UNITS
from workbench.games.colonization.slots import Terrains, Units


class MovePoints(Inputs):
    unit: Annotated[int, a_unit("Unit", "The unit that moves.")] = Units.COLONISTS
    magellan: Annotated[bool, Toggle("Magellan", "Ships gain a move.")] = False


def _move_points(ruleset: Ruleset, given: MovePoints) -> Report:
    report = Report()
    report.add(
        "points", "Movement", movement.move_points(ruleset, given.unit, report.steps, magellan=given.magellan), "thirds"
    )
    report.charts["by_unit"] = by_row(
        "Movement in a turn",
        "thirds",
        ruleset[UNITS],
        lambda key: movement.move_points(ruleset, key, [], magellan=given.magellan),
    )
    return report


class MoveChance(Inputs):
    terrain: Annotated[int, a_terrain("The square entered.")] = Terrains.HILLS
    points_left: Annotated[
        int, count("Points left", "What the unit has left of this turn.", U8.high, unit="thirds")
    ] = 0
    road: Annotated[
        bool, Toggle("Along a road or river", "A road on both squares, or a straight step along a river.")
    ] = False
    settlement: Annotated[bool, Toggle("Into a settlement", "Never costs more than one move.")] = False
    first_step: Annotated[bool, Toggle("First step of the turn", "It always succeeds.")] = False

    def irrelevant(self) -> Collection[str]:
        return ["points_left"] if self.first_step else []


def _move_chance(ruleset: Ruleset, given: MoveChance) -> Report:
    def attempt(terrain: int, steps: Steps) -> tuple[Fraction, int]:
        cost = movement.step_cost(ruleset, terrain, steps, road=given.road, settlement=given.settlement)
        return movement.step_chance(cost, given.points_left, steps, first_step=given.first_step), cost

    report = Report()
    chance, cost = attempt(given.terrain, report.steps)
    report.add("chance", "The step succeeds", chance, CHANCE)
    report.add("cost", "It costs", cost, "thirds")
    title = "A turn's first step" if given.first_step else f"A last step with {given.points_left} thirds left"
    report.charts["by_terrain"] = by_row(title, CHANCE, ruleset[TERRAIN], lambda key: attempt(key, [])[0])
    return report


class Sight(Inputs):
    unit: Annotated[int, a_unit("Unit", "The unit that looks.")] = Units.COLONISTS
    de_soto: Annotated[bool, Toggle("De Soto", "Land units see one square further.")] = False


def _sight(ruleset: Ruleset, given: Sight) -> Report:
    report = Report()
    radius = movement.sight(ruleset, given.unit, report.steps, de_soto=given.de_soto)
    report.add("radius", "Sees", radius, "squares out")
    report.add("squares", "Reveals at most", (2 * radius + 1) ** 2, "squares")
    report.charts["by_unit"] = by_row(
        "Sight", "squares", ruleset[UNITS], lambda key: movement.sight(ruleset, key, [], de_soto=given.de_soto)
    )
    return report


class Cover(Inputs):
    terrain: Annotated[int, a_terrain("The defender's square.")] = Terrains.HILLS


def _cover(ruleset: Ruleset, given: Cover) -> Report:
    report = Report()
    report.add("percent_bonus", "A defender gains", strength.terrain_bonus(ruleset, given.terrain, report.steps), "%")
    report.charts["by_terrain"] = by_row(
        "Cover", "%", ruleset[TERRAIN], lambda key: strength.terrain_bonus(ruleset, key, [])
    )
    return report


ANALYSES: tuple[Analysis[Any], ...] = (
    Analysis(
        "move_points",
        "Movement",
        "A unit's movement, in thirds of a move.",
        MovePoints,
        _move_points,
        about={"units": as_input("unit")},
    ),
    Analysis(
        "move_chance",
        "Last step",
        "The chance of a step that costs more than the unit has left.",
        MoveChance,
        _move_chance,
        about={"terrain": as_input("terrain", points_left=2)},
        showcase={"points_left": 2},
    ),
    Analysis("sight", "Sight", "How far a unit sees.", Sight, _sight, about={"units": as_input("unit")}),
    Analysis(
        "terrain_defence",
        "Cover",
        "What a terrain adds to a defender.",
        Cover,
        _cover,
        about={"terrain": as_input("terrain")},
    ),
)
