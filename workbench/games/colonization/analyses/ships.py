"""The parts of a sea fight on their own, and repairs."""

from typing import Annotated, Any

from workbench.core.analysis import Analysis, Inputs, as_input
from workbench.core.kinds import Choice, Reference, Toggle
from workbench.core.results import CHANCE, Report
from workbench.core.ruleset import Ruleset
from workbench.games.colonization.analyses.combat import cargo, fleet
from workbench.games.colonization.analyses.common import a_unit, by_row
from workbench.games.colonization.rules import sea
from workbench.games.colonization.rules.strength import Side
from workbench.games.colonization.ruleset import UNITS
from workbench.games.colonization.slots import Units


class Evasion(Inputs):
    defender: Annotated[int, a_unit("Defender", "The ship that tries to get away.", Units.SHIPS)] = Units.MERCHANTMAN
    attacker: Annotated[int, a_unit("Attacker", "The ship that gives chase.", Units.SHIPS)] = Units.FRIGATE
    defender_cargo: Annotated[int, cargo("Defender's cargo")] = 0
    attacker_cargo: Annotated[int, cargo("Attacker's cargo")] = 0
    defender_magellan: Annotated[bool, Toggle("Defender has Magellan", "One move faster.")] = False
    attacker_magellan: Annotated[bool, Toggle("Attacker has Magellan", "One move faster.")] = False


def _evasion(ruleset: Ruleset, given: Evasion) -> Report:
    report = Report()
    attacker = Side(given.attacker, cargo=given.attacker_cargo, magellan=given.attacker_magellan)
    defender = Side(given.defender, cargo=given.defender_cargo, magellan=given.defender_magellan)
    report.add("escapes", "Defender escapes", sea.evasion(ruleset, attacker, defender, report.steps), CHANCE)
    report.charts["by_defender"] = by_row(
        f"Escaping from {ruleset[UNITS].label(given.attacker)}",
        CHANCE,
        ruleset[UNITS],
        lambda ship: sea.evasion(ruleset, attacker, defender._replace(unit=ship), []),
        Units.SHIPS,
    )
    return report


class Sinking(Inputs):
    loser: Annotated[int, a_unit("Loser", "The ship that was beaten.", Units.SHIPS)] = Units.MERCHANTMAN
    winner: Annotated[int, a_unit("Winner", "The ship that beat it.", Units.SHIPS)] = Units.FRIGATE
    loser_fleet: Annotated[str, fleet("Loser's fleet")] = "ordinary"


def _sinking(ruleset: Ruleset, given: Sinking) -> Report:
    report, winner, loser = Report(), Side(given.winner), Side(given.loser, fleet=given.loser_fleet)
    report.add("sinks", "Loser sinks", sea.sinking(ruleset, winner, loser, report.steps), CHANCE)
    report.charts["by_loser"] = by_row(
        f"Sinking when beaten by {ruleset[UNITS].label(given.winner)}",
        CHANCE,
        ruleset[UNITS],
        lambda ship: sea.sinking(ruleset, winner, loser._replace(unit=ship), []),
        Units.SHIPS,
    )
    return report


class Repair(Inputs):
    ship: Annotated[int, a_unit("Ship", "The damaged ship.", Units.SHIPS)] = Units.FRIGATE
    winner: Annotated[
        int | None,
        Reference(
            "Beaten by",
            "A weak winner does less damage. With none, this is the longest repair.",
            table="units",
            others={None: "Anyone"},
        ),
    ] = None
    place: Annotated[
        str, Choice("Place", "Where it is repaired.", options={"europe": "Europe", "colony": "Colony"})
    ] = "europe"


def _repair(ruleset: Ruleset, given: Repair) -> Report:
    report, place = Report(), ("europe", "colony").index(given.place)
    turns = sea.repair_turns(ruleset, given.ship, given.winner, report.steps)
    report.add("europe", "In Europe", turns[0], "turns")
    report.add("colony", "In a colony", turns[1], "turns")
    report.charts["by_ship"] = by_row(
        f"Repairs in {('Europe', 'a colony')[place]}",
        "turns",
        ruleset[UNITS],
        lambda ship: sea.repair_turns(ruleset, ship, given.winner, [])[place],
        Units.SHIPS,
    )
    return report


ANALYSES: tuple[Analysis[Any], ...] = (
    Analysis(
        "evasion",
        "Escape at sea",
        "A weaker ship's chance of avoiding the fight.",
        Evasion,
        _evasion,
        about={"units": as_input("defender", Units.SHIPS)},
        shorthands={"magellan": ("attacker_magellan", "defender_magellan")},
    ),
    Analysis(
        "sinking",
        "Sinking",
        "Whether a beaten ship sinks or is only damaged.",
        Sinking,
        _sinking,
        about={"units": as_input("loser", Units.SHIPS)},
    ),
    Analysis(
        "repair",
        "Repairs",
        "Turns until a damaged ship sails again.",
        Repair,
        _repair,
        about={"units": as_input("ship", Units.SHIPS)},
        aliases=("repair_simple",),
    ),
)
