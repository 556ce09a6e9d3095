"""Builds a mod's dat from the player's. This runs in a child process, and hands back only what the plan needs."""

import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from workbench.core.errors import WorkbenchError
from workbench.core.work import report
from workbench.games.aoe2.dat import fitting, records
from workbench.games.aoe2.dat.buttons import clashes, hot_keys
from workbench.games.aoe2.dat.extract import world_of
from workbench.games.aoe2.dat.fields import stats_of, tech_costs, write_stats
from workbench.games.aoe2.dat.reading import packed, read_dat
from workbench.games.aoe2.design.linking import Linked, is_unique
from workbench.games.aoe2.design.program import Aura, Design, Edit, Program, Who
from workbench.games.aoe2.export import scripts
from workbench.games.aoe2.ids import (
    ATTRIBUTES,
    HAS_AURA,
    IMPERIAL,
    RESOURCES,
    RETIRED,
    SET_TO,
    TECH_TREE_NAME,
    UNIT_TREE_NAME,
    Classes,
    Resource,
    Type,
    Units,
)
from workbench.games.aoe2.rules import monks
from workbench.games.aoe2.rules.play import Play, at_the_end
from workbench.games.aoe2.rules.upgrades import effects_on
from workbench.games.aoe2.world import NO_ID, Command, Tech, Unit, World, unlocked_by

_ELITE_ICON, _TECH_ICONS = 105, (33, 107)
_BUTTONS = {"unit": (1, 4, 5), "upgrade": (6, 9, 10), "tech": (7, 8, 9, 10), "building": (13, 14)}
_LAST_BUTTON, _NEW_STRINGS = 14, 700_000


class Made(NamedTuple):
    """A new unit or tech. Its name's string is `borrowed` if the old civilization had none to spare."""

    id: int
    name: str
    name_id: int
    icon: int
    borrowed: bool = False


@dataclass
class Built:
    """Without `data` where the program does not fit. `has` gives, by design, the units and techs that it can get."""

    sha256: str
    data: bytes | None = None
    conflicts: dict[Edit, object] = field(default_factory=dict)
    skipped: list[Edit] = field(default_factory=list)
    absent: dict[Any, list[tuple[str, int]]] = field(default_factory=dict)
    made: dict[str, Made] = field(default_factory=dict)
    renamed: dict[tuple[int, int], str] = field(default_factory=dict)
    has: dict[Any, tuple[set[int], set[int]]] = field(default_factory=dict)
    scripts: list[str] = field(default_factory=list)
    crowded: list[str] = field(default_factory=list)
    clashes: list[tuple[str, str]] = field(default_factory=list)
    evened: int = 0


class _Writer:
    def __init__(self, dat: Any, linked: Linked, built: Built, first_function: int) -> None:
        self._dat, self._linked, self._built, self._play = dat, linked, built, Play(linked)
        called = (
            int(one.d)
            for tech in linked.base.techs.values()
            for one in tech.commands
            if one[:2] == (Type.RESOURCE, Resource.SCRIPT)
        )
        self._functions = count(max(first_function, max(called, default=0) + 1))
        heroes = Counter(unit.language_dll_name for unit in dat.civs[1].units if unit)
        lent = (
            unit.language_dll_name
            for unit in reversed(dat.civs[1].units)
            if unit and unit.creatable and unit.creatable.hero_mode and not linked.base.units[unit.id].listed
        )
        self._spare_strings = chain([name for name in lent if heroes[name] == 1 and name > 0], count(_NEW_STRINGS))
        self._hot_keys = hot_keys(dat)
        self._woken: set[int] = set()
        self._calls = {
            timer.trigger: (self._call(scripts.timer, timer.seconds, timer.grants),) for timer in linked.timers
        }

    def _call(self, write: Any, *arguments: object) -> Command:
        """The command that runs a new function of the script."""
        self._built.scripts.append(write(number := next(self._functions), *arguments))
        return Command(Type.RESOURCE, Resource.SCRIPT, SET_TO, NO_ID, number)

    def _copies(self, key: int, slot: int = NO_ID) -> Iterator[Any]:
        civs = self._dat.civs if slot == NO_ID else [self._dat.civs[slot]]
        return (civ.units[key] for civ in civs if key < len(civ.units) and civ.units[key] and civ.units[key].creatable)

    def write(self) -> None:
        linked, designs = self._linked, self._linked.program.designs
        for design in designs:
            if "bonuses" not in design.keeps:
                self._even_out(design.slot)
        self._write_edits()
        for design in designs:
            self._write_design(design)
        for slot, units in linked.entries.items():
            for key, entries in units.items():
                for unit in self._copies(key, slot):
                    for part, kind in entries:
                        records.add_entry(getattr(unit.type_50, part), kind)
        for slot, auras in linked.auras.items():
            for aura in auras:
                self._write_aura(slot, aura)
        for design in designs:
            self._write_reach(design)

    def _even_out(self, slot: int) -> None:
        """Take from a slot what its old civilization had of its own outside all effects."""
        civs = self._dat.civs
        for resource in Resource.START:
            civs[slot].resources[resource] = Counter(civ.resources[resource] for civ in civs[1:]).most_common(1)[0][0]
        for key, usual in self._linked.base.units.items():
            for unit in self._copies(key, slot) if usual.listed else ():
                if differing := {
                    name: usual.stats[name]
                    for name, figure in stats_of(unit).items()
                    if name != "delay" and figure != usual.stats[name]
                }:
                    write_stats(unit, differing)
                    self._built.evened += 1

    def _write_edits(self) -> None:
        world = self._linked.world
        for key, stats in self._linked.changed.items():
            for unit in self._copies(key):
                write_stats(unit, stats)
        for edit in self._linked.program.edits:
            key, is_tech = int(edit.cell.row), edit.cell.table == "techs"
            record = self._dat.techs[key] if is_tech else self._dat.civs[1].units[key]
            if edit.figure == "name":
                self._built.renamed[record.language_dll_name, TECH_TREE_NAME if is_tech else UNIT_TREE_NAME] = (
                    edit.value
                )
            elif is_tech and edit.figure in RESOURCES and key in world.techs:
                record.resource_costs = tech_costs(world.techs[key].costs)
            elif is_tech and edit.figure not in RESOURCES:
                for place in record.research_locations:
                    place.research_time = edit.value

    def _own_strings(self, design: Design) -> dict[bool, list[int]]:
        """Those of the replaced civilization's units (under True) and techs, which nothing else will show now."""
        base, world = self._linked.base, self._linked.world
        old = [
            key
            for key in self._linked.retired
            if base.techs[key].civ == design.slot and is_unique(base, base.techs[key])
        ]
        still = {unit for tech in world.techs.values() for unit in unlocked_by(tech)}
        units = (
            unit
            for key in old
            for one in unlocked_by(base.techs[key])
            if one not in still and one in base.units and base.units[one].owner == design.slot
            for unit in self._copies(one, design.slot)
        )
        techs = (self._dat.techs[key] for key in old if base.techs[key].place > 0)
        return {
            True: [*dict.fromkeys(one.language_dll_name for one in units)],
            False: [*dict.fromkeys(one.language_dll_name for one in techs)],
        }

    def _buttons_in_use(self, units: set[int], techs: set[int], slot: int) -> set[tuple[int, int]]:
        used = {
            (place.unit_id, place.button_id)
            for key in units.difference(self._linked.unit_ids.values())
            for unit in self._copies(key, slot)
            for place in unit.creatable.train_locations
            if not unit.building or unit.interface_kind == records.ECONOMIC_PAGE
        }
        stock = techs.difference(self._linked.tech_ids.values())
        return used | {
            (place.location_id, place.button_id) for key in stock for place in self._dat.techs[key].research_locations
        }

    def _write_design(self, design: Design) -> None:
        dat, linked, built, end = self._dat, self._linked, self._built, at_the_end(design.slot)
        built.has[design.key] = has = set(self._play.available(end)), set(self._play.player(end).done)
        strings, used = self._own_strings(design), self._buttons_in_use(*has, design.slot)
        built.clashes += clashes(dat, linked.base, design, has[1])
        buttons: dict[str, int] = {}

        def button(kind: str, place: int, name: str, first: int = 0) -> int:
            free = (one for one in (*_BUTTONS[kind][first:], *range(1, _LAST_BUTTON + 1)) if (place, one) not in used)
            if (found := next(free, None)) is None:
                built.crowded.append(name)
            used.add((place, found or _LAST_BUTTON))
            return found or _LAST_BUTTON

        def named(symbol: str, key: int, name: str, icon: int, *, is_unit: bool) -> int:
            own = strings[is_unit]
            built.made[symbol] = (
                Made(key, name, own.pop(0), icon) if own else Made(key, name, next(self._spare_strings), icon, True)
            )
            return built.made[symbol].name_id

        for symbol, new in design.units.items():
            unit, like = linked.world.units[key := linked.unit_ids[symbol]], dat.civs[1].units[new.like]
            buttons[symbol] = (
                buttons[new.after] if new.after else button("building" if new.size else "unit", new.place, new.name)
            )
            name_id = named(symbol, key, new.name, like.icon_id, is_unit=True)
            offer = self._offer(new.place, buttons[symbol])
            for civ in dat.civs:  # lists of unequal length crash the game
                own = civ.units[new.like] if new.like < len(civ.units) else None
                civ.units += [
                    *[None] * (key - len(civ.units)),
                    records.unit(own if own and own.type == like.type else like, key, unit, name_id, offer, new.size),
                ]
        for symbol in design.techs:
            tech = linked.world.techs[key := linked.tech_ids[symbol]]
            tech = tech._replace(commands=tech.commands + self._calls.get(key, ()))
            if tech.listed:
                kind, late = symbol.partition("/")[0], tech.age == IMPERIAL
                icon = _ELITE_ICON if kind == "upgrade" else _TECH_ICONS[late]
                self._add_tech(
                    tech,
                    named(symbol, key, tech.name, icon, is_unit=False),
                    icon,
                    button(kind, tech.place, tech.name, late and kind == "tech"),
                )
            else:
                self._add_tech(tech)
        for key in linked.retired:
            dat.techs[key].civ = RETIRED
        civ, new_civ = dat.civs[design.slot], linked.world.civs[design.slot]
        civ.tech_tree_id, civ.team_bonus_id = (
            self._add_effect(f"{design.key} tech tree", new_civ.tree),
            self._add_effect(f"{design.key} team bonus", new_civ.team),
        )

    def _offer(self, place: int, button: int) -> tuple[int, int]:
        return button, self._hot_keys.get((place, button), NO_ID) if place > 0 else NO_ID

    def _add_effect(self, name: str, commands: tuple[Command, ...]) -> int:
        self._dat.effects.append(records.effect(name, commands))
        return len(self._dat.effects) - 1

    def _add_tech(self, tech: Tech, name_id: int | None = None, icon: int = NO_ID, button: int = 0) -> None:
        self._dat.techs.append(
            records.tech(
                tech, self._add_effect(tech.name, tech.commands), name_id, icon, self._offer(tech.place, button)
            )
        )

    def _write_aura(self, slot: int, aura: Aura) -> None:
        _, classes, others = self._linked.targets(aura.who)
        aims = [*({"class_id": one} for one in classes), *({"unit_id": one} for one in others)]
        for key in self._linked.targets(Who((aura.source,))).members:
            for unit in self._copies(key, slot):
                if not unit.type_50.break_off_combat & HAS_AURA and id(unit) not in self._woken:
                    # The flag would wake the auras that lie idle in its record.
                    unit.bird.tasks = [task for task in unit.bird.tasks if task.action_type != records.AURA]
                    self._woken.add(id(unit))
                for aim in aims:
                    records.add_task(unit, records.aura_task(aura.attribute, aura.amount, aura.radius, **aim))

    def _write_reach(self, design: Design) -> None:
        world, tasks = self._linked.world, []
        for monk in self._copies(Units.MONK, design.slot) if design.reach else ():
            for task in _touching_tasks(monk, world):
                task.work_range = monk.type_50.max_range / design.reach
                tasks.append((Units.MONK, task))
        if not tasks:
            return
        call, player = self._call(scripts.reach, design.reach, tasks), self._play.player(at_the_end(design.slot))
        effects = effects_on(player.layers, Units.MONK, Classes.MONK)
        moving = {effect.source for effect in effects if effect.command.c == ATTRIBUTES["range"]}
        triggers = [(key,) for key in player.done if key in world.techs and world.techs[key].name in moving]
        for requires in ((), *triggers):
            self._add_tech(Tech("Conversion range follows", requires, len(requires), design.slot, commands=(call,)))


def _touched_aims(world: World) -> dict[tuple[int, int], Unit]:
    """What a monk must touch to convert, by the class or else the unit that a task would name."""
    aims = {}
    for key, unit in world.units.items():
        if unit.listed and monks.must_be_touched(unit) and not monks.is_immune(key, unit):
            by_class = unit.is_building or unit.unit_class in Classes.TREBUCHETS
            aims[(unit.unit_class, NO_ID) if by_class else (NO_ID, key)] = unit
    return aims


def _touching_tasks(monk: Any, world: World) -> Iterator[Any]:
    """His convert task for each of those. One that he lacks is added, as a copy of his first."""
    converting = [task for task in monk.bird.tasks if task.action_type == records.CONVERT]
    if not converting:
        return
    usual, by_aim = converting[0], {(task.class_id, task.unit_id): task for task in reversed(converting)}
    for (class_id, unit_id), target in _touched_aims(world).items():
        if (class_id, unit_id) in by_aim:
            yield by_aim[class_id, unit_id]
            continue
        first, last = monks.BUILDING_ROLLS if target.is_building else (usual.work_value_1, usual.work_value_2)
        aimed = replace(usual, class_id=class_id, unit_id=unit_id, unused_resource=monks.gate(target))
        records.add_task(monk, replace(aimed, work_value_1=first, work_value_2=last))
        yield monk.bird.tasks[-1]


def _fitted(world: World, program: Program, built: Built, *, keep_files: bool) -> Program:
    built.conflicts = fitting.conflicts(world, program)
    built.skipped = [edit for edit in program.edits if not fitting.has_row(world, edit)]
    for design in program.designs:
        slot = [] if design.slot in world.civs else [("civilization", design.slot)]
        if absent := slot + fitting.absent(world, design):
            built.absent[design.key] = absent
    dropped = {*built.skipped, *(built.conflicts if keep_files else ())}
    return program._replace(edits=tuple(edit for edit in program.edits if edit not in dropped))


def build(path: Path, program: Program, first_function: int, keep_files: bool) -> Built:
    """With `keep_files`, a figure in conflict stays as the dat has it."""
    dat, sha256 = read_dat(path)
    built, world = Built(sha256), world_of(dat, sha256, {}, whole=True)
    program = _fitted(world, program, built, keep_files=keep_files)
    if not built.absent:
        report("Adding the mod")
        _Writer(dat, Linked(program, world), built, first_function).write()
        try:
            built.data = packed(dat)
        except (struct.error, OverflowError) as error:
            raise WorkbenchError(f"A figure of the mod does not fit its field in the dat ({error}).") from None
    return built
