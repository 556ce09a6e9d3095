"""Units that go missing from the build lists, or are upgraded into something else than was meant."""

from collections.abc import Iterator

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.problems import Cell, Problem, Severity, warning
from workbench.games.civ2.rules import building, retirement
from workbench.games.civ2.rules.building import Builder
from workbench.games.civ2.rules.tree import tree
from workbench.games.civ2.ruleset import UNITS
from workbench.games.civ2.slots import NEVER, Advances, Governments, Units


def _never_built(draft: Draft) -> Iterator[Problem]:
    ruleset = draft.ruleset.as_read
    for key, rule in retirement.stillbirths(ruleset).items():
        message = f"{ruleset[UNITS].label(key)} never reaches a build list. {building.explained(ruleset, key, rule)}"
        yield warning("never-built", message, Cell(UNITS.id, key, "until" if rule.rival is None else "prerequisite"))


def _newly_retired(draft: Draft) -> Iterator[Problem]:
    """The stock units rely on the hidden rules, so this tells only of those that the mod brings under one."""
    ruleset, before = draft.ruleset.as_read, draft.base.as_read.memo(retirement.early_ends)
    for key, rules in retirement.early_ends(ruleset).items():
        old = [rule.rule for rule in before.get(key, ())]
        for rule in (one for one in rules if one.rule not in old and key not in retirement.stillbirths(ruleset)):
            message = f"{ruleset[UNITS].label(key)}: {building.explained(ruleset, key, rule)}"
            yield warning("hidden-rule", message, Cell(UNITS.id, key, "defence"))


def _outclassed(draft: Draft) -> Iterator[Problem]:
    """Scenarios have dozens of these, so those of the base share one note."""
    ruleset = draft.ruleset.as_read
    units, now = ruleset[UNITS], retirement.stillbirths(ruleset, computer=True)
    before = retirement.stillbirths(draft.base.as_read, computer=True)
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


def _upgrades(draft: Draft) -> Iterator[Problem]:
    ruleset = draft.ruleset.as_read
    units = ruleset[UNITS]
    for key, other in building.changes_of_domain(ruleset):
        was, now = (
            f"{units.label(one)} ({ruleset.text(Cell(UNITS.id, one, 'domain')).lower()})" for one in (key, other)
        )
        message = f"{was} is upgraded to {now}: upgrades go by the role, and not by the domain."
        yield warning("upgrade-changes-domain", message, Cell(UNITS.id, key, "until"))


CHECKS = (_never_built, _newly_retired, _outclassed, _fanatics, _upgrades)
