"""Movement, counted in steps: a move has as many as the road multiplier says."""

from fractions import Fraction
from typing import NamedTuple

from workbench.core.kinds import I8
from workbench.core.results import Steps
from workbench.core.tally import Tally
from workbench.games.civ2.slots import Domain
from workbench.games.civ2.tables.units import Unit, health

_RAILS = ("railroad", "city", "airbase")
_ROADS = ("road", *_RAILS)


class Boosts(NamedTuple):
    nuclear_power: bool = False
    magellan: bool = False
    lighthouse: bool = False
    doubled: bool = False


def stored_steps(moves: int, road: int) -> int:
    return I8.read(moves * road)


def most_moves(road: int) -> int:
    return I8.high // road


def allowance(unit: Unit, road: int, left: int, boosts: Boosts, steps: Steps) -> int:
    """The steps that a unit with `left` health has in a turn."""
    tally = Tally(steps, f"Steps, {unit.moves} × {road} in a signed byte", stored_steps(unit.moves, road))
    if tally.value <= 0:
        return 0
    if unit.domain == Domain.SEA:
        tally.add("Nuclear Power", road * boosts.nuclear_power)
        tally.add("Magellan's Expedition", 2 * road * boosts.magellan)
        tally.add("The Lighthouse", road * (boosts.lighthouse and "coast_bound" not in unit.flags))
    elif unit.domain == Domain.GROUND and boosts.doubled:
        tally.scale("Double movement", 2)
    if left < (full := health(unit.hit)) and full > 0 and unit.domain != Domain.AIR:
        tally.scale("Damage", left, full)
        tally.set("Rounded up to whole moves", -(-tally.value // road) * road)
        tally.at_least("The least for its domain", road * (2 if unit.domain == Domain.SEA else 1))
    return tally.value


def step_cost(
    road: int, move_cost: int, ends: tuple[str, str], *, domain: int, alpine: bool, shared_edge: bool
) -> tuple[int, str]:
    """The cost of one tile, with its reason. `ends` say what the two tiles have."""
    if domain in (Domain.SEA, Domain.AIR):
        return road, "Ships and aircraft pay one move a tile"
    if all(end in _RAILS for end in ends):
        return 0, "Both tiles have a railroad, a city or an airbase"
    if alpine:
        return 1, "The unit treats every tile as a road"
    if all(end in _ROADS for end in ends):
        return 1, "Both tiles have a road, a city or an airbase"
    if shared_edge and ends == ("river", "river"):
        return 1, "Both tiles lie on a river and share an edge"
    return road * move_cost, f"The tile entered costs {move_cost} × {road}"


def gamble(allowed: int, spent: int, cost: int) -> Fraction:
    """The chance that a ground unit makes a step. Its first of a turn never fails."""
    if (left := allowed - spent) <= 0:
        return Fraction(0)
    return Fraction(1) if left >= cost or spent == 0 else Fraction(left, cost)


def sinking(coast_loss: int, *, seafaring: bool, navigation: bool) -> Fraction:
    """The risk of each turn that a human's coast-bound ship ends away from land."""
    return Fraction(1, coast_loss << (seafaring + navigation))
