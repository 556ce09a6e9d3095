"""What takes a unit off the build lists. Only the first of these rules is in the file.

They are checked after every keystroke, so each result is kept by the few figures that it follows from.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset, Table
from workbench.games.civ2.rules.movement import stored_steps
from workbench.games.civ2.rules.principles import principles
from workbench.games.civ2.rules.tree import AdvanceTree, tree
from workbench.games.civ2.ruleset import UNITS
from workbench.games.civ2.slots import NEVER, Advances, Domain, Role, Units

OBSOLETE, MUSKETEERS, KNIGHTS, OUTCLASSED = "obsolete", "musketeers", "knights", "outclassed"


class Retirement(NamedTuple):
    """A rule that applies once an advance is known, because of a `rival` unit or none."""

    rule: str
    advance: Key
    rival: Key | None = None


class _Figures(NamedTuple):
    key: Key
    attack: int
    defence: int
    moves: int
    domain: int
    role: int
    prerequisite: Key
    until: Key


class _Fate(NamedTuple):
    """The rules that apply to a unit, the hidden ones that can precede its own end, and one that comes at once."""

    rules: tuple[Retirement, ...]
    early: tuple[Retirement, ...]
    at_once: Retirement | None


def _of_row(table: Table[Any], key: Key) -> _Figures:
    return _Figures(key, *(getattr(table[key], field) for field in _Figures._fields[1:]))


def _figures(table: Table[Any]) -> tuple[_Figures, ...]:
    return tuple(table.each(_of_row))


def _rules(unit: _Figures, musketeers: _Figures, knights: _Figures, road: int) -> Iterator[Retirement]:
    if isinstance(unit.until, int):
        yield Retirement(OBSOLETE, unit.until)
    if unit.role == Role.DEFEND and unit.defence < musketeers.defence:
        yield Retirement(MUSKETEERS, Advances.GUNPOWDER, Units.MUSKETEERS)
    weaker = unit.role == Role.ATTACK and unit.attack <= knights.attack and unit.defence < knights.defence
    if weaker and knights.prerequisite != NEVER and stored_steps(unit.moves, road) == 2 * road:
        yield Retirement(KNIGHTS, knights.prerequisite, Units.KNIGHTS)


@lru_cache(maxsize=1024)
def _fate(unit: _Figures, musketeers: _Figures, knights: _Figures, road: int, advances: AdvanceTree) -> _Fate:
    rules = tuple(_rules(unit, musketeers, knights, road))
    hidden = (rule for rule in rules if rule.rival is not None and unit.prerequisite != NEVER)
    return _Fate(
        rules,
        tuple(rule for rule in hidden if unit.until not in advances.behind.get(rule.advance, ())),
        next((rule for rule in rules if rule.advance in advances.known.get(unit.prerequisite, ())), None),
    )


def _fates(ruleset: Ruleset) -> dict[Key, _Fate]:
    units = ruleset[UNITS].memo(_figures)
    shared = units[Units.MUSKETEERS], units[Units.KNIGHTS], principles(ruleset).road_multiplier, tree(ruleset)
    return {unit.key: _fate(unit, *shared) for unit in units}


def retirements(ruleset: Ruleset, key: Key) -> tuple[Retirement, ...]:
    return ruleset.memo(_fates)[key].rules


def early_ends(ruleset: Ruleset) -> dict[Key, tuple[Retirement, ...]]:
    """By unit, the hidden rules that can retire it before it is obsolete anyway."""
    return {key: fate.early for key, fate in ruleset.memo(_fates).items() if fate.early}


def _fast_by_role(ruleset: Ruleset) -> dict[int, list[_Figures]]:
    found: dict[int, list[_Figures]] = {}
    road, ground = principles(ruleset).road_multiplier, int(Domain.GROUND)
    for unit in ruleset[UNITS].memo(_figures):
        if unit.domain == ground and stored_steps(unit.moves, road) > road:
            found.setdefault(unit.role, []).append(unit)
    return found


def _outclassings(unit: _Figures, rivals: Collection[_Figures], known: Collection[Key]) -> Iterator[Retirement]:
    ours, held = unit.attack, unit.defence
    for rival, attack, defence, _, _, _, needed, _ in rivals:
        if attack >= ours and defence >= held and attack + defence > ours + held and needed in known:
            yield Retirement(OUTCLASSED, needed, rival)


def outclassings(ruleset: Ruleset, key: Key, known: Collection[Key]) -> list[Retirement]:
    """The computer's own rule for fast ground units. It compares neither cost, health nor abilities."""
    rivals = ruleset.memo(_fast_by_role).get(ruleset[UNITS][key].role, [])
    return [rule for unit in rivals if unit.key == key for rule in _outclassings(unit, rivals, known)]


@lru_cache(maxsize=64)
def _outclassed_at_once(rivals: tuple[_Figures, ...], advances: AdvanceTree) -> dict[Key, Retirement]:
    strongest = sorted(rivals, key=lambda unit: -unit.attack - unit.defence)
    rules = (
        (unit.key, next(_outclassings(unit, strongest[:number], advances.known.get(unit.prerequisite, ())), None))
        for number, unit in enumerate(strongest)
    )
    return {key: rule for key, rule in rules if rule}


def _for_everyone(ruleset: Ruleset) -> dict[Key, Retirement]:
    return {key: fate.at_once for key, fate in ruleset.memo(_fates).items() if fate.at_once}


def _for_the_computer(ruleset: Ruleset) -> dict[Key, Retirement]:
    found, retired = {}, stillbirths(ruleset)
    for rivals in ruleset.memo(_fast_by_role).values():
        found.update(_outclassed_at_once(tuple(rivals), tree(ruleset)))
    return {key: found[key] for key in sorted(found) if key not in retired}


def stillbirths(ruleset: Ruleset, *, computer: bool = False) -> Mapping[Key, Retirement]:
    """The units that are retired already when their prerequisite is researched: for all, or for the computer alone."""
    return ruleset.memo(_for_the_computer if computer else _for_everyone)
