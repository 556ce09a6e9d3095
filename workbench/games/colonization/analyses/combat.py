"""A whole fight, on land or at sea."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Annotated, Any

from workbench.core.analysis import Analysis, Inputs
from workbench.core.errors import NotApplicable
from workbench.core.kinds import Choice, Integer, Reference, Toggle
from workbench.core.results import CHANCE, Report
from workbench.core.ruleset import Ruleset
from workbench.games.colonization.analyses.common import Level, a_unit, count
from workbench.games.colonization.rules import land, sea, strength
from workbench.games.colonization.rules.strength import EIGHTHS, TROOPS, Battle, Odds, Side
from workbench.games.colonization.ruleset import UNITS
from workbench.games.colonization.slots import VICEROY, Terrains, Units
from workbench.games.colonization.tables.units import MOST_HOLDS

STAND_IN = "stand_in"
SIDES = ("attacker", "defender")

_RANKS = {"free": "Free", "criminal": "Criminal", "servant": "Servant", "specialist": "Other specialist"}
_HUMAN = {"auto": "Automatic", "1": "Yes", "0": "No"}
_WHO_IS_HUMAN = "Automatic: the attacker, or the defender when natives or the Crown attack."


def cargo(label: str) -> Integer:
    return count(label, "Holds in use. They weaken a ship and slow it.", MOST_HOLDS, unit="holds")


def fleet(label: str) -> Choice:
    return Choice(
        label,
        "The game overrules the roll. Surplus, always sunk: more of a warship than colonies, over 8 of its sort, a "
        "Frigate beaten by a nation with fewer, a Caravel from turn 80. Needed, never sunk: the only warship of its "
        "type, a freighter that the fleet cannot spare, the Crown's last Man-O-War.",
        options={"ordinary": "Ordinary", "surplus": "Surplus", "needed": "Needed"},
    )


class Combat(Inputs):
    attacker: Annotated[int, a_unit("Attacker", "The unit that starts the fight.")] = Units.SOLDIERS
    defender: Annotated[
        int | str,
        Reference(
            "Defender",
            "The unit attacked, or the stand-in of a settlement with no guard.",
            table="units",
            others={STAND_IN: "No guard"},
        ),
    ] = Units.SOLDIERS
    place: Annotated[
        str,
        Choice(
            "Place",
            "Where the defender is.",
            options={"open": "In the open", "colony": "Colony", "village": "Native settlement"},
        ),
    ] = "open"
    terrain: Annotated[
        int | None,
        Reference(
            "Terrain",
            "The defender's square. Flat means plains, or ocean for ships.",
            table="terrain",
            others={None: "Flat"},
        ),
    ] = None
    fort: Annotated[
        int,
        Choice("Walls", "The colony's fortification.", options={0: "None", 1: "Stockade", 2: "Fort", 3: "Fortress"}),
    ] = 0
    tribe_level: Annotated[int, count("Tribe level", "Settlements from level 2 up give more cover.", 3)] = 0
    capital: Annotated[bool, Toggle("Capital", "A capital gives twice the cover.")] = False
    tribe_muskets: Annotated[bool, Toggle("Tribe has muskets", "An unguarded settlement's stand-in is armed.")] = False
    tribe_horses: Annotated[bool, Toggle("Tribe has 25 horses", "The stand-in is mounted.")] = False
    defender_cargo: Annotated[int, cargo("Defender's cargo")] = 0
    attacker_cargo: Annotated[int, cargo("Attacker's cargo")] = 0
    level: Level = VICEROY
    defender_fortified: Annotated[
        bool, Toggle("Defender is fortified", "Adds 2 quarters of cover, unless there are 5 already.")
    ] = False
    attacker_veteran: Annotated[bool, Toggle("Attacker is a veteran", "Half again as strong.")] = False
    defender_veteran: Annotated[bool, Toggle("Defender is a veteran", "Half again as strong.")] = False
    attacker_damaged: Annotated[bool, Toggle("Attacker is damaged", "Artillery that has lost once.")] = False
    defender_damaged: Annotated[bool, Toggle("Defender is damaged", "Artillery that has lost once.")] = False
    ambush: Annotated[
        bool, Toggle("Ambush", "The attacker gets the terrain's bonus: natives on a European, or rebels in the war.")
    ] = False
    revere: Annotated[bool, Toggle("Revere, with muskets", "The colony's stand-in gains 1 defence.")] = False
    attacker_drake: Annotated[bool, Toggle("Attacker has Drake", "His privateer is half again as strong.")] = False
    defender_drake: Annotated[bool, Toggle("Defender has Drake", "His privateer is half again as strong.")] = False
    attacker_magellan: Annotated[bool, Toggle("Attacker has Magellan", "Faster in the chase.")] = False
    defender_magellan: Annotated[bool, Toggle("Defender has Magellan", "Faster in the chase.")] = False
    attacker_washington: Annotated[bool, Toggle("Attacker has Washington", "Every win is a promotion.")] = False
    defender_washington: Annotated[bool, Toggle("Defender has Washington", "Every win is a promotion.")] = False
    attacker_spain: Annotated[
        bool, Toggle("Attacker is Spain", "Half again as strong against a native settlement.")
    ] = False
    attacker_crown: Annotated[bool, Toggle("Attacker is the Crown", "Implies the war of independence.")] = False
    war: Annotated[
        bool, Toggle("War of independence", "Colonies take sides, and veterans can become Continentals.")
    ] = False
    intervention: Annotated[bool, Toggle("Intervention has come", "Rebels bombard a colony as the Crown does.")] = False
    rebels: Annotated[int, count("Rebels", "The colony's rebel share. The rest help the Crown.", 100, unit="%")] = 0
    main_colony: Annotated[bool, Toggle("Main colony", "It holds at least half of its nation's colonists.")] = False
    only_colony: Annotated[bool, Toggle("Only colony", "Natives never take a nation's only colony.")] = False
    attacker_rank: Annotated[str, Choice("Attacker's rank", "Who carries the muskets.", options=_RANKS)] = "free"
    defender_rank: Annotated[str, Choice("Defender's rank", "Who carries the muskets.", options=_RANKS)] = "free"
    attacker_fleet: Annotated[str, fleet("Attacker's fleet")] = "ordinary"
    defender_fleet: Annotated[str, fleet("Defender's fleet")] = "ordinary"
    attacker_points_left: Annotated[
        int, count("Thirds left", "With less than a whole move left, an attack is weaker.", 3, 1)
    ] = 3
    turn: Annotated[int, count("Turn", "The easy levels shield the human until turn 80, the year 1572.", 1000)] = 0
    attacker_human: Annotated[str, Choice("Human attacker", _WHO_IS_HUMAN, options=_HUMAN)] = "auto"
    defender_human: Annotated[str, Choice("Human defender", _WHO_IS_HUMAN, options=_HUMAN)] = "auto"

    def irrelevant(self) -> Collection[str]:
        afloat, colony, village = self.attacker in Units.SHIPS, self.place == "colony", self.place == "village"
        at_war = self.war or self.attacker_crown
        matters = {
            "place": not afloat or self.place != "open",
            "terrain": self.place == "open" and not afloat,
            "ambush": self.place == "open" and not afloat,
            "revere": colony and self.defender == STAND_IN,
            "defender_fortified": not afloat and self.defender != STAND_IN,
            **dict.fromkeys(("war", "attacker_crown"), not afloat),
            **dict.fromkeys(("fort", "main_colony", "only_colony"), colony),
            **dict.fromkeys(("rebels", "intervention"), colony and at_war),
            **dict.fromkeys(("tribe_level", "capital", "attacker_spain"), village),
            **dict.fromkeys(("tribe_muskets", "tribe_horses"), village and self.defender == STAND_IN),
        }
        for side in SIDES:
            unit = getattr(self, side)
            matters |= {f"{side}_{name}": afloat for name in ("cargo", "magellan", "fleet")}
            matters |= {f"{side}_{name}": unit in TROOPS for name in ("veteran", "washington", "rank")}
            matters |= {f"{side}_damaged": unit == Units.ARTILLERY, f"{side}_drake": unit == Units.PRIVATEER}
        return [name for name, does in matters.items() if not does]


def _battle(given: Combat) -> Battle:
    if isinstance(given.defender, int):
        guard = given.defender
    elif given.place == "open":
        raise NotApplicable("Only a colony or a native settlement can be without a guard; choose one as the place.")
    elif given.place == "colony":
        guard = Units.COLONISTS
    else:
        guard = Units.BRAVES + given.tribe_muskets + 2 * given.tribe_horses
    computer_attacks = given.attacker in Units.NATIVES or given.attacker_crown or given.attacker_human == "0"
    usually_human = {
        "attacker": not computer_attacks and given.defender_human != "1",
        "defender": computer_attacks and guard not in Units.NATIVES,
    }

    def side(name: str, unit: int) -> Side:
        own = {key.removeprefix(f"{name}_"): value for key, value in given if key.startswith(f"{name}_")}
        own["human"] = usually_human[name] if own["human"] == "auto" else own["human"] == "1"
        own["rank"] = "veteran" if own["veteran"] else own["rank"]
        return Side(unit, **{key: value for key, value in own.items() if key in Side._fields})

    attacker, stand_in = side("attacker", given.attacker), given.defender == STAND_IN
    shared: dict[str, Any] = {key: value for key, value in given if key in Battle._fields} | {
        "attacker": attacker,
        "defender": side("defender", guard),
        "terrain": (Terrains.OCEAN if attacker.is_ship else Terrains.PLAINS)
        if given.terrain is None
        else given.terrain,
        "war": given.war or given.attacker_crown,
    }
    return Battle(
        **shared,
        stand_in=stand_in,
        fortified=given.defender_fortified and not stand_in,
        points_left=given.attacker_points_left,
        spain=given.attacker_spain,
    )


def _combat(ruleset: Ruleset, given: Combat) -> Report:
    report = Report()
    if given.place == "colony" and isinstance(given.defender, int) and ruleset[UNITS][given.defender].attack == 0:
        label = ruleset[UNITS].label(given.defender)
        report.notes.append(f"A unit that cannot attack never guards a colony, so the stand-in fights, not {label}.")
        given = given.model_copy(update={"defender": STAND_IN})
    battle = _battle(given)
    odds = strength.odds(ruleset, battle, report.steps)
    report.add(
        "attacker_wins",
        "Attacker wins a fight" if battle.attacker.is_ship else "Attacker wins",
        odds.attacker_wins,
        CHANCE,
    )
    report.add("attack", "Attack", Fraction(odds.attack, EIGHTHS))
    report.add("defence", "Defence", Fraction(odds.defence, EIGHTHS))
    (_at_sea if battle.attacker.is_ship else _on_land)(ruleset, battle, odds, report)
    if odds.overflows:
        report.notes.append(
            "A product here passes 16 bits. The game probably wraps it round, which this does not model."
        )
    if battle.attacker.is_native and battle.place == "open" and not battle.defender.is_native and not battle.ambush:
        report.notes.append("In the game, natives always ambush a European in the open: turn the ambush on.")
    return report


def _title(ruleset: Ruleset, battle: Battle) -> str:
    defender = f"an unguarded {battle.place}" if battle.stand_in else ruleset[UNITS].label(battle.defender.unit)
    return f"{ruleset[UNITS].label(battle.attacker.unit)} attacking {defender}"


def _at_sea(ruleset: Ruleset, battle: Battle, odds: Odds, report: Report) -> None:
    outcomes = sea.outcomes(ruleset, battle, odds, report.steps)
    report.add("escapes", "Defender escapes", outcomes["escapes"], CHANCE, headline=False)
    labels = {outcome: outcome.replace("_", " ").capitalize() for outcome in outcomes} | {"escapes": "Defender escapes"}
    report.add_outcomes("outcome", _title(ruleset, battle), outcomes, labels)


def _on_land(ruleset: Ruleset, battle: Battle, odds: Odds, report: Report) -> None:
    outcomes = land.outcomes(ruleset, battle, odds, report.steps)
    beaten, repulsed = land.defender_fate(ruleset, battle), land.fate(ruleset, battle.attacker, battle.defender)
    report.add("attacker_promoted", "Attacker promoted", outcomes["win_promoted"], CHANCE, headline=False)
    report.add("defender_promoted", "Defender promoted", outcomes["loss_promoted"], CHANCE, headline=False)
    report.add("defender_fate", "If the defender loses", beaten, headline=False)
    report.add("attacker_fate", "If the attacker loses", repulsed, headline=False)
    labels = {
        "win_promoted": "Attacker wins and is promoted",
        "win": f"{battle.place.capitalize() if battle.stand_in else 'Defender'} {beaten}",
        "loss": f"Attacker {repulsed}",
        "loss_promoted": "Defender wins and is promoted",
    }
    for outcome, side in (("win_promoted", battle.attacker), ("loss_promoted", battle.defender)):
        if side.unit not in TROOPS:
            del labels[outcome]
    report.add_outcomes("outcome", _title(ruleset, battle), outcomes, labels)


def _fight_for(ruleset: Ruleset, unit: int) -> Mapping[str, object]:
    """The unit attacks if it can, against what it would usually meet."""
    armed = ruleset[UNITS][unit].attack > 0
    if unit in Units.SHIPS:
        prey = {Units.PRIVATEER: Units.MERCHANTMAN, Units.MAN_O_WAR: Units.FRIGATE}.get(unit, Units.GALLEON)
        return {"attacker": unit, "defender": prey} if armed else {"attacker": Units.PRIVATEER, "defender": unit}
    if not armed:
        return {"attacker": Units.SOLDIERS, "defender": unit}
    if unit in Units.NATIVES:
        return {"attacker": unit, "ambush": True, "terrain": Terrains.MIXED}
    if unit in Units.ROYAL:
        return {"attacker": unit, "defender": Units.CONTINENTAL_ARMY, "attacker_crown": True}
    if unit == Units.ARTILLERY:
        return {"attacker": unit, "place": "colony", "fort": 1, "defender_fortified": True}
    return {"attacker": unit}


COMBAT = Analysis(
    "combat",
    "Combat",
    "The odds of one attack, on land or at sea, and all that can come of it.",
    Combat,
    _combat,
    about={
        "units": _fight_for,
        "terrain": lambda _ruleset, key: {"terrain": key} if key in Terrains.LAND else None,
        "difficulty": lambda _ruleset, key: {"level": key},
    },
    shorthands={father: tuple(f"{side}_{father}" for side in SIDES) for father in ("drake", "magellan", "washington")},
    result_aliases={"win": "attacker_wins"},
)
