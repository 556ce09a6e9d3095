"""Whether a unit can be built, and what it becomes."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset, Table
from workbench.games.civ2.rules.retirement import (
    KNIGHTS,
    MUSKETEERS,
    OBSOLETE,
    OUTCLASSED,
    Retirement,
    outclassings,
    retirements,
)
from workbench.games.civ2.ruleset import ADVANCES, GOVERNMENTS, UNITS, WONDERS
from workbench.games.civ2.slots import MANHATTAN_PROJECT, NEVER, NOTHING, Advances, Domain, Governments, Units
from workbench.games.civ2.tables.units import NUCLEAR

PREREQUISITE, NUCLEAR_RULE, COAST, FANATICS = "prerequisite", "nuclear", "coast", "fanatics"


class Builder(NamedTuple):
    known: Collection[Key]
    government: int = Governments.FUNDAMENTALISM
    coastal: bool = True
    manhattan: bool = True
    computer: bool = False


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
        needs = (
            f"{advances.label(Advances.NUCLEAR_FISSION)}, and someone must have built "
            f"{ruleset[WONDERS].label(MANHATTAN_PROJECT)}"
        )
        yield NUCLEAR_RULE, f"An attack of {NUCLEAR} or more makes it a nuclear weapon, which needs {needs}."
    if unit.domain == Domain.SEA and not builder.coastal:
        yield COAST, "A ship needs a city on the coast."
    if key == Units.FANATICS and builder.government != Governments.FUNDAMENTALISM:
        government = ruleset[GOVERNMENTS].label(Governments.FUNDAMENTALISM)
        yield FANATICS, f"The hidden Fanatics rule: whatever is in slot {key} can be built only under {government}."
    if builder.computer and (rivals := outclassings(ruleset, key, builder.known)):
        yield OUTCLASSED, explained(ruleset, key, rivals[0])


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


def changes_of_domain(ruleset: Ruleset) -> Iterator[tuple[Key, Key]]:
    """Each unit that is upgraded into one of another domain, with that one."""
    units = ruleset[UNITS]
    rows, allowed = dict(units.items()), units.memo(_by_prerequisite)
    for key, unit in rows.items():
        if isinstance(unit.until, int) and any(
            rows[one].domain != unit.domain for one in allowed.get((unit.until, unit.role), ())
        ):
            upgrades = leonardo_upgrade(ruleset, key, unit.until), production_upgrade(ruleset, key)
            yield from [(key, one) for one in upgrades if one is not None and rows[one].domain != unit.domain][:1]
