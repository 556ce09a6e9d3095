"""Units that go missing from the build lists, or are upgraded into something else than was meant."""

from collections.abc import Iterator

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.problems import Cell, Problem, Severity, warning
from workbench.core.ruleset import Ruleset
from workbench.games.civ2.rules import building
from workbench.games.civ2.rules.building import Builder
from workbench.games.civ2.rules.tree import tree
from workbench.games.civ2.ruleset import UNITS
from workbench.games.civ2.slots import NEVER, NOTHING, Advances, Governments, Units


def _never_built(draft: Draft) -> Iterator[Problem]:
    ruleset = draft.ruleset.as_read
    for key, rule in building.stillbirths(ruleset).items():
        message = f"{ruleset[UNITS].label(key)} never reaches a build list. {building.explained(ruleset, key, rule)}"
        yield warning("never-built", message, Cell(UNITS.id, key, "until" if rule.rival is None else "prerequisite"))


def _newly_retired(draft: Draft) -> Iterator[Problem]:
    """The stock units rely on the hidden rules, so this tells only of those that the mod brings under one."""
    ruleset, base = draft.ruleset.as_read, draft.base.as_read
    for key, rules in building.early_ends(ruleset).items():
        old = [rule.rule for rule in building.early_ends(base).get(key, ())]
        for rule in (one for one in rules if one.rule not in old and key not in building.stillbirths(ruleset)):
            message = f"{ruleset[UNITS].label(key)}: {building.explained(ruleset, key, rule)}"
            yield warning("hidden-rule", message, Cell(UNITS.id, key, "defence"))


def _outclassed(draft: Draft) -> Iterator[Problem]:
    """Scenarios have dozens of these, so those of the base share one note."""
    ruleset = draft.ruleset.as_read
    units, now = ruleset[UNITS], building.stillbirths(ruleset, computer=True)
    before = building.stillbirths(draft.base.as_read, computer=True)
    old = [key for key in now if key in before]
    for key in (key for key in now if key not in before):
        message = f"Only humans would build {units.label(key)}. {building.explained(ruleset, key, now[key])}"
        yield warning("outclassed", message, Cell(UNITS.id, key, "prerequisite"))
    if old:
        message = (
            f"The computer never builds {names.some(map(units.label, old))}: "
            "by then it has a stronger fast ground unit of the same role."
        )
        yield Problem("outclassed", Severity.NOTE, message, UNITS.id, old[0], "prerequisite", whole=True)


def _fanatics(draft: Draft) -> Iterator[Problem]:
    ruleset, key = draft.ruleset, Units.FANATICS
    needed = ruleset[UNITS][key].prerequisite
    if needed != NEVER and Advances.FUNDAMENTALISM not in tree(ruleset).behind.get(needed, ()):
        reason = dict(building.obstacles(ruleset, key, Builder((), Governments.ANARCHY)))[building.FANATICS]
        yield warning("fanatics-slot", f"{ruleset[UNITS].label(key)}: {reason}", Cell(UNITS.id, key, "prerequisite"))


def _upgrades(draft: Draft) -> list[Problem]:
    return draft.ruleset.as_read.memo(_changes_of_domain, building.READS)


def _changes_of_domain(ruleset: Ruleset) -> list[Problem]:
    units, found = ruleset[UNITS], []
    for key, unit in units.items():
        if unit.until in (NOTHING, NEVER):
            continue
        successors = (building.leonardo_upgrade(ruleset, key, unit.until), building.production_upgrade(ruleset, key))
        for other in [one for one in successors if one is not None and units[one].domain != unit.domain][:1]:
            was, now = (
                f"{units.label(one)} ({ruleset.text(Cell(UNITS.id, one, 'domain')).lower()})" for one in (key, other)
            )
            message = f"{was} is upgraded to {now}: upgrades go by the role, and not by the domain."
            found.append(warning("upgrade-changes-domain", message, Cell(UNITS.id, key, "until")))
    return found


CHECKS = (_never_built, _newly_retired, _outclassed, _fanatics, _upgrades)
