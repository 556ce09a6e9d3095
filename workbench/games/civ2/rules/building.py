"""Whether a unit can be built, and what it becomes. Three of the rules are nowhere in the file."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset, Table
from workbench.games.civ2.rules.movement import stored_steps
from workbench.games.civ2.rules.principles import principles
from workbench.games.civ2.rules.tree import tree
from workbench.games.civ2.ruleset import ADVANCES, GOVERNMENTS, UNITS, WONDERS
from workbench.games.civ2.slots import MANHATTAN_PROJECT, NEVER, NOTHING, Advances, Domain, Governments, Role, Units
from workbench.games.civ2.tables.units import NUCLEAR, Unit

PREREQUISITE, OBSOLETE, MUSKETEERS, KNIGHTS = "prerequisite", "obsolete", "musketeers", "knights"
NUCLEAR_RULE, COAST, FANATICS, OUTCLASSED = "nuclear", "coast", "fanatics", "outclassed"


class Builder(NamedTuple):
    known: Collection[Key]
    government: int = Governments.FUNDAMENTALISM
    coastal: bool = True
    manhattan: bool = True
    computer: bool = False


class Retirement(NamedTuple):
    """A rule that takes a unit off the build lists once an advance is known, because of a `rival` unit or none."""

    rule: str
    advance: Key
    rival: Key | None = None


def _speed(ruleset: Ruleset, unit: Unit) -> float:
    road = principles(ruleset).road_multiplier
    return stored_steps(unit.moves, road) / road


def _fast_by_role(ruleset: Ruleset) -> dict[int, list[tuple[Key, Unit]]]:
    found: dict[int, list[tuple[Key, Unit]]] = {}
    for key, unit in ruleset[UNITS].items():
        if unit.domain == Domain.GROUND and unit.prerequisite != NEVER and _speed(ruleset, unit) > 1:
            found.setdefault(unit.role, []).append((key, unit))
    return found


def retirements(ruleset: Ruleset, key: Key) -> Iterator[Retirement]:
    units = ruleset[UNITS]
    unit, knights = units[key], units[Units.KNIGHTS]
    if unit.until in ruleset[ADVANCES]:
        yield Retirement(OBSOLETE, unit.until)
    if unit.role == Role.DEFEND and unit.defence < units[Units.MUSKETEERS].defence:
        yield Retirement(MUSKETEERS, Advances.GUNPOWDER, Units.MUSKETEERS)
    weaker = unit.attack <= knights.attack and unit.defence < knights.defence
    if unit.role == Role.ATTACK and weaker and knights.prerequisite != NEVER and _speed(ruleset, unit) == 2:
        yield Retirement(KNIGHTS, knights.prerequisite, Units.KNIGHTS)


def outclassings(ruleset: Ruleset, key: Key) -> Iterator[Retirement]:
    """The computer's own rule for fast ground units. It compares neither cost, health nor abilities."""
    unit = ruleset[UNITS][key]
    if unit.domain == Domain.GROUND and _speed(ruleset, unit) > 1:
        attack, defence = unit.attack, unit.defence
        for rival, other in ruleset.memo(_fast_by_role).get(unit.role, ()):
            if other.attack >= attack and other.defence >= defence and other.attack + other.defence > attack + defence:
                yield Retirement(OUTCLASSED, other.prerequisite, rival)


def explained(ruleset: Ruleset, key: Key, retirement: Retirement) -> str:
    units, (rule, advance, rival) = ruleset[UNITS], retirement
    when = "from the start" if advance == NOTHING else f"once {ruleset[ADVANCES].label(advance)} is known"
    if rival is None:
        return f"It is obsolete {when}."
    unit, other, named = units[key], units[rival], f"{units.label(rival)} in slot {rival}"
    if rule == MUSKETEERS:
        return (
            f"The hidden Musketeers rule retires it {when}: its role is Defend, "
            f"and its defence of {unit.defence} is below the {other.defence} of {named}."
        )
    figures = f"{unit.attack}a {unit.defence}d against {other.attack}a {other.defence}d"
    if rule == KNIGHTS:
        return (
            f"The hidden Knights rule retires it {when}: it is a two-move attacker "
            f"with no more attack and less defence than {named} ({figures})."
        )
    return f"The computer passes it over {when}: {named} is a stronger fast ground unit of its role ({figures})."


def obstacles(ruleset: Ruleset, key: Key, builder: Builder) -> Iterator[tuple[str, str]]:
    """Each rule that keeps the unit off the build list, with its reason in words."""
    unit, advances = ruleset[UNITS][key], ruleset[ADVANCES]
    if unit.prerequisite == NEVER:
        yield PREREQUISITE, "It is set never to be available. Only events, huts and barbarians can bring it."
    elif unit.prerequisite == Advances.FUTURE:
        yield PREREQUISITE, f"It needs {advances.label(unit.prerequisite)}, which never counts as known."
    elif unit.prerequisite not in builder.known:
        yield PREREQUISITE, f"It needs {advances.labels.get(unit.prerequisite, 'a code that does not exist')}."
    for retirement in retirements(ruleset, key):
        if retirement.advance in builder.known:
            yield retirement.rule, explained(ruleset, key, retirement)
    if unit.attack >= NUCLEAR and not (builder.manhattan and Advances.NUCLEAR_FISSION in builder.known):
        needs = f"{advances.label(Advances.NUCLEAR_FISSION)}, and someone must have built {ruleset[WONDERS].label(MANHATTAN_PROJECT)}"
        yield NUCLEAR_RULE, f"An attack of {NUCLEAR} or more makes it a nuclear weapon, which needs {needs}."
    if unit.domain == Domain.SEA and not builder.coastal:
        yield COAST, "A ship needs a city on the coast."
    if key == Units.FANATICS and builder.government != Governments.FUNDAMENTALISM:
        government = ruleset[GOVERNMENTS].label(Governments.FUNDAMENTALISM)
        yield FANATICS, f"The hidden Fanatics rule: whatever is in slot {key} can be built only under {government}."
    if builder.computer and (
        one := next((one for one in outclassings(ruleset, key) if one.advance in builder.known), None)
    ):
        yield OUTCLASSED, explained(ruleset, key, one)


def early_ends(ruleset: Ruleset, key: Key) -> list[Retirement]:
    """The hidden rules that can retire a unit before it is obsolete anyway."""
    unit = ruleset[UNITS][key]
    hidden = [one for one in retirements(ruleset, key) if one.rival is not None] if unit.prerequisite != NEVER else []
    return [one for one in hidden if unit.until not in tree(ruleset).behind.get(one.advance, ())]


def _stillbirths(ruleset: Ruleset, rules: Callable[[Ruleset, Key], Iterator[Retirement]]) -> dict[Key, Retirement]:
    found, behind = {}, tree(ruleset).behind
    for key, unit in ruleset[UNITS].items():
        for rule in rules(ruleset, key) if unit.prerequisite != NEVER else ():
            if rule.advance == NOTHING or Advances.FUTURE != rule.advance in behind.get(unit.prerequisite, ()):
                found[key] = rule
                break
    return found


def _for_everyone(ruleset: Ruleset) -> dict[Key, Retirement]:
    return _stillbirths(ruleset, retirements)


def _for_the_computer(ruleset: Ruleset) -> dict[Key, Retirement]:
    return {key: rule for key, rule in _stillbirths(ruleset, outclassings).items() if key not in stillbirths(ruleset)}


def stillbirths(ruleset: Ruleset, *, computer: bool = False) -> dict[Key, Retirement]:
    """The units that a rule has retired already when their prerequisite is researched: for all, or the computer alone."""
    return ruleset.memo(_for_the_computer if computer else _for_everyone)


def _by_prerequisite(table: Table[Any]) -> dict[tuple[Key, int], list[Key]]:
    found: dict[tuple[Key, int], list[Key]] = {}
    for key, unit in table.items():
        found.setdefault((unit.prerequisite, unit.role), []).append(key)
    return found


def _successors(ruleset: Ruleset, key: Key, advance: Key) -> list[Key]:
    if advance not in ruleset[ADVANCES]:
        return []
    return ruleset[UNITS].memo(_by_prerequisite).get((advance, ruleset[UNITS][key].role), [])


def production_upgrade(ruleset: Ruleset, key: Key) -> Key | None:
    """What a city builds instead once the unit is obsolete: the first of its role that the advance allows."""
    return next(iter(_successors(ruleset, key, ruleset[UNITS][key].until)), None)


def upgrade_trigger(ruleset: Ruleset, key: Key, known: Collection[Key]) -> Key | None:
    """The advance by which Leonardo's Workshop upgrades the unit, if one is known."""
    rules = {one.rule: one.advance for one in retirements(ruleset, key) if one.advance in known}
    return rules.get(MUSKETEERS, rules.get(OBSOLETE))


def leonardo_upgrade(ruleset: Ruleset, key: Key, trigger: Key) -> Key | None:
    """The last unit of its role that the advance allows, and that holds as much. The domain is not compared."""
    units = ruleset[UNITS]
    return next(
        (one for one in reversed(_successors(ruleset, key, trigger)) if units[one].hold >= units[key].hold), None
    )
