"""What follows a fight on land: the winner's promotion and the loser's fate."""

from fractions import Fraction

from workbench.core.distribution import Distribution, at_most
from workbench.core.results import Steps
from workbench.core.ruleset import Ruleset
from workbench.games.colonization.rules.strength import TROOPS, Battle, Odds, Side
from workbench.games.colonization.ruleset import DIFFICULTY, UNITS
from workbench.games.colonization.slots import Units

_DEMOTED = {
    Units.DRAGOONS: Units.SOLDIERS,
    Units.CAVALRY: Units.REGULARS,
    Units.CONTINENTAL_CAVALRY: Units.CONTINENTAL_ARMY,
    Units.SOLDIERS: Units.COLONISTS,
    Units.CONTINENTAL_ARMY: Units.COLONISTS,
}
_CAPTURED = (Units.COLONISTS, Units.WAGON_TRAIN, Units.TREASURE)
_KEENNESS = {"criminal": 10, "servant": 5}


def promotion(ruleset: Ruleset, battle: Battle, winner: Side, own: int, beaten: int, steps: Steps) -> Fraction:
    """The chance of promotion after a win, from the two final strengths."""
    at_the_top = winner.rank == "veteran" and not (battle.war and winner.human)
    if winner.unit not in TROOPS or winner.rank == "specialist" or at_the_top:
        return Fraction(0)
    label = ruleset[UNITS].label(winner.unit)
    if winner.washington:
        steps.append(f"Promotion of {label} after a win: certain, with Washington")
        return Fraction(1)
    handicap = ruleset[DIFFICULTY][battle.level].promotion_handicap
    sides = own + beaten + (handicap if winner.human else -handicap) - _KEENNESS.get(winner.rank, 0)
    steps.append(f"Promotion of {label} after a win: {beaten} in {sides} (both strengths, the level and his rank)")
    return at_most(beaten, sides) if sides > 0 else Fraction(1)


def fate(ruleset: Ruleset, loser: Side, winner: Side) -> str:
    if loser.unit in _DEMOTED:
        return f"demoted to {ruleset[UNITS].label(_DEMOTED[loser.unit])}"
    if loser.unit == Units.ARTILLERY and not loser.damaged:
        return "damaged"
    if loser.unit in _CAPTURED and not winner.is_native and ruleset[UNITS][winner.unit].attack > 0:
        return "captured"
    return "destroyed"


def defender_fate(ruleset: Ruleset, battle: Battle) -> str:
    if not battle.stand_in:
        return fate(ruleset, battle.defender, battle.attacker)
    if battle.place == "village":
        return "shrinks by 1"
    return "loses a colonist" if battle.attacker.is_native else "taken"


def outcomes(ruleset: Ruleset, battle: Battle, odds: Odds, steps: Steps) -> Distribution[str]:
    """Who wins, and whether he is promoted: win_promoted, win, loss or loss_promoted, as the attacker sees it."""
    wins, loses = odds.attacker_wins, 1 - odds.attacker_wins
    attacker_rises = promotion(ruleset, battle, battle.attacker, odds.attack, odds.defence, steps)
    defender_rises = promotion(ruleset, battle, battle.defender, odds.defence, odds.attack, steps)
    return Distribution(
        {
            "win_promoted": wins * attacker_rises,
            "win": wins * (1 - attacker_rises),
            "loss": loses * (1 - defender_rises),
            "loss_promoted": loses * defender_rises,
        }
    )
