"""Whether a unit can be built, and what it becomes. Three of the rules are nowhere in the file."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset, Table
from workbench.games.civ2.rules.movement import stored_steps
from workbench.games.civ2.rules.principles import principles
from workbench.games.civ2.rules.tree import tree
from workbench.games.civ2.ruleset import ADVANCES, COSMIC, GOVERNMENTS, UNITS, WONDERS
from workbench.games.civ2.slots import MANHATTAN_PROJECT, NEVER, NOTHING, Advances, Domain, Governments, Role, Units
from workbench.games.civ2.tables.units import NUCLEAR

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


READS = (UNITS.id, ADVANCES.id, COSMIC.id)


def _retirements(ruleset: Ruleset) -> dict[Key, list[Retirement]]:
    units, advances, road = ruleset[UNITS], ruleset[ADVANCES], principles(ruleset).road_multiplier
    musketeers, knights = units[Units.MUSKETEERS], units[Units.KNIGHTS]
    found: dict[Key, list[Retirement]] = {}
    for key, unit in units.items():
        found[key] = rules = [Retirement(OBSOLETE, unit.until)] if unit.until in advances else []
        if unit.defence < musketeers.defence and unit.role == Role.DEFEND:
            rules.append(Retirement(MUSKETEERS, Advances.GUNPOWDER, Units.MUSKETEERS))
        weaker = unit.defence < knights.defence and unit.attack <= knights.attack and unit.role == Role.ATTACK
        if weaker and knights.prerequisite != NEVER and stored_steps(unit.moves, road) == 2 * road:
            rules.append(Retirement(KNIGHTS, knights.prerequisite, Units.KNIGHTS))
    return found


def retirements(ruleset: Ruleset, key: Key) -> list[Retirement]:
    return ruleset.memo(_retirements, READS)[key]


def _fast_by_role(ruleset: Ruleset) -> dict[int, dict[Key, tuple[int, int, Key]]]:
    """The attack, defence and prerequisite of each ground unit with more than one move."""
    found: dict[int, dict[Key, tuple[int, int, Key]]] = {}
    road = principles(ruleset).road_multiplier
    for key, unit in ruleset[UNITS].items():
        if unit.domain == Domain.GROUND and stored_steps(unit.moves, road) > road:
            found.setdefault(unit.role, {})[key] = unit.attack, unit.defence, unit.prerequisite
    return found


def _outclassings(rivals: dict[Key, tuple[int, int, Key]], key: Key, known: Collection[Key]) -> Iterator[Retirement]:
    ours, held, _ = rivals[key]
    for rival, (attack, defence, needed) in rivals.items():
        if attack >= ours and defence >= held and attack + defence > ours + held and needed in known:
            yield Retirement(OUTCLASSED, needed, rival)


def outclassings(ruleset: Ruleset, key: Key, known: Collection[Key]) -> list[Retirement]:
    """The computer's own rule for fast ground units. It compares neither cost, health nor abilities."""
    rivals = ruleset.memo(_fast_by_role, READS).get(ruleset[UNITS][key].role, {})
    return list(_outclassings(rivals, key, known)) if key in rivals else []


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
    if builder.computer and (rivals := outclassings(ruleset, key, builder.known)):
        yield OUTCLASSED, explained(ruleset, key, rivals[0])


def _early_ends(ruleset: Ruleset) -> dict[Key, list[Retirement]]:
    units, behind, found = ruleset[UNITS], tree(ruleset).behind, defaultdict(list)
    for key, rules in ruleset.memo(_retirements, READS).items():
        for rule in rules:
            if (
                rule.rival is not None
                and units[key].prerequisite != NEVER
                and units[key].until not in behind.get(rule.advance, ())
            ):
                found[key].append(rule)
    return dict(found)


def early_ends(ruleset: Ruleset) -> dict[Key, list[Retirement]]:
    """By unit, the hidden rules that can retire it before it is obsolete anyway."""
    return ruleset.memo(_early_ends, READS)


def _for_everyone(ruleset: Ruleset) -> dict[Key, Retirement]:
    units, known = ruleset[UNITS], tree(ruleset).known
    return {
        key: rule
        for key, rules in ruleset.memo(_retirements, READS).items()
        for rule in reversed(rules)
        if rule.advance in known.get(units[key].prerequisite, ())
    }


def _for_the_computer(ruleset: Ruleset) -> dict[Key, Retirement]:
    known, retired, found = tree(ruleset).known, stillbirths(ruleset), {}
    for rivals in ruleset.memo(_fast_by_role, READS).values():
        for key, (_, _, needed) in rivals.items():
            if key not in retired and (rule := next(_outclassings(rivals, key, known.get(needed, ())), None)):
                found[key] = rule
    return dict(sorted(found.items()))


def stillbirths(ruleset: Ruleset, *, computer: bool = False) -> dict[Key, Retirement]:
    """The units that a rule has retired already when their prerequisite is researched: for all, or the computer alone."""
    return ruleset.memo(_for_the_computer if computer else _for_everyone, READS)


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
