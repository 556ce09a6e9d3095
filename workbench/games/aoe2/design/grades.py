"""How truly each item of a design reaches the game."""

from typing import NamedTuple

from workbench.core.ruleset import Ruleset
from workbench.games.aoe2.design.commands import who
from workbench.games.aoe2.ids import ECONOMIC, EXTRA_ARROWS, Units
from workbench.games.aoe2.playing import play_of
from workbench.games.aoe2.tables.bonuses import Bonus
from workbench.games.aoe2.tables.fields import CLASS_KEYS
from workbench.games.aoe2.tables.uniques import UniqueBuilding, UniqueUnit

EXACT, UNTRIED, CANNOT = "exact", "untried", "cannot be exported"
_ECONOMIC = "The game has no armour class of economic units, so the export adds one to every civilization's."


class Grade(NamedTuple):
    """An item is exact where the stock game does the like in the same way. `lost` is what has no form there."""

    doubts: tuple[str, ...] = ()
    lost: str = ""
    whole_lost: bool = False

    @property
    def word(self) -> str:
        return CANNOT if self.whole_lost else UNTRIED if self.doubts else EXACT

    def __str__(self) -> str:
        return " ".join((f"{self.word.capitalize()}.", *self.doubts, self.lost)).strip()


def of_bonus(ruleset: Ruleset, table: str, bonus: Bonus) -> Grade:
    doubts, lost, linked = [], "", play_of(ruleset).linked
    if bonus.what == "conversion_reach":
        if table == "team_bonuses":
            lost = "The range of allies' monks cannot be changed, so this has no effect in previews or in the game."
            return Grade(lost=lost, whole_lost=True)
        doubts.append(
            "The range goes into the Monk's tasks, which no tech can reach. A script rewrites them whenever the Monk's "
            "range grows; if it does not run, the range stays what it was at the start."
        )
    if bonus.what == "trickle":
        doubts.append("No stock civilization uses the game's trickle resources.")
    at_once = (
        bonus.when == "start" or (bonus.when, bonus.age) == ("age", "dark") or ("dark" in bonus.uses and bonus.dark)
    )
    if bonus.what in ("gift", "spawn") and at_once:
        doubts.append("It comes once a Town Center stands; the stock game has another way for the very start.")
    if bonus.what == "aura":
        doubts.append("It becomes an aura task of its source, for your own and allied units.")
        lost = (
            f"An aura has no cap, so in the game it serves all within its radius, not {bonus.most}."
            if bonus.most
            else ""
        )
    if "delay" in bonus.uses and bonus.delay:
        doubts.append("The dat has no timer, so a script keeps the delay; if it does not run, the bonus never comes.")
    if "units" in bonus.uses and bonus.what != "aura":
        targets = linked.targets(who(bonus))
        by_id = targets.members if (bonus.what, bonus.attribute) == ("attribute", "attack") else targets.others
        if not set(linked.unit_ids.values()).isdisjoint(by_id):
            doubts.append("It names a new unit by its id, and modders disagree on whether the game heeds that.")
        if bonus.what == "bonus_damage" and not EXTRA_ARROWS.keys().isdisjoint(targets.members):
            lost = "A building's arrows after the first do not get the bonus damage."
    if bonus.what == "bonus_damage" and bonus.against == ECONOMIC:
        doubts.append(_ECONOMIC)
    return Grade(tuple(doubts), lost)


def of_unique(ruleset: Ruleset, row: UniqueUnit | UniqueBuilding) -> Grade:
    entries = (*row.bonus, *row.classes, *(row.elite_bonus if isinstance(row, UniqueUnit) and row.elite else ()))
    doubts = [_ECONOMIC] * (CLASS_KEYS[ECONOMIC] in entries)
    if isinstance(row, UniqueUnit) and row.place != Units.CASTLE:
        doubts.append("It takes the first button that is free at its building.")
    if isinstance(row, UniqueBuilding):
        doubts += ["Its look keeps its own art, whatever the size."] * (row.like != Units.MILL or row.size != 2)
    return Grade(tuple(doubts))
