"""What goes with a row of a design when it is added, cloned or removed."""

from collections.abc import Mapping
from typing import Any

from workbench.core.draft import Draft
from workbench.core.problems import Cell, Key
from workbench.games.aoe2.design.compiler import BONUSES, OWNED, owned
from workbench.games.aoe2.design.program import building_symbol, elite_symbol, unit_symbol
from workbench.games.aoe2.design.words import is_effect_of

_CIVILIZATIONS, _TECHS = "civilizations", "unique_techs"
_SYMBOLS = {"unique_units": (unit_symbol, elite_symbol), "unique_buildings": (building_symbol,)}


def free_slot(draft: Draft, besides: Key | None = None) -> Key | None:
    taken = {row.slot for key, row in draft.ruleset[_CIVILIZATIONS].items() if key != besides}
    return next((slot for slot in draft.ruleset["stock_civilizations"] if slot not in taken), None)


def _members(draft: Draft, civilization: Key) -> list[tuple[str, Key]]:
    return [(table, key) for table in OWNED for key, _ in owned(draft.ruleset, table, civilization)]


def added(draft: Draft, table: str, key: Key) -> Draft:
    """A row joins the newest civilization, and a bonus is ready for its newest unique tech."""
    if table == _CIVILIZATIONS:
        slot = free_slot(draft, besides=key)
        return draft if slot is None else draft.with_values({Cell(table, key, "slot"): slot})
    values: dict[Cell, object] = {}
    for civilization in [*draft.ruleset[_CIVILIZATIONS]][-1:]:
        values[Cell(table, key, "civilization")] = civilization
        for tech, _ in owned(draft.ruleset, _TECHS, civilization) if table == BONUSES[0] else ():
            values[Cell(table, key, "unique_tech")] = tech
    return draft.with_values(values)


def _renamed(value: Any, symbols: Mapping[Key, Key]) -> Any:
    return tuple(symbols.get(one, one) for one in value) if isinstance(value, tuple) else symbols.get(value, value)


def cloned(draft: Draft, table: str, key: Key, original: Key) -> Draft:
    """A civilization is cloned with all that it has, and the copies name each other."""
    if table != _CIVILIZATIONS:
        return draft
    draft, copies = added(draft, table, key), dict[tuple[str, Key], Key]()
    for name, member in _members(draft, original):
        label = draft.ruleset[name].label(member)
        copies[name, member] = copy = draft.free_key(name, label)
        draft = draft.with_row(name, copy, label).with_clone(name, member, copy, label)
    units: dict[Key, Key] = {
        symbol(old): symbol(new) for (name, old), new in copies.items() for symbol in _SYMBOLS.get(name, ())
    }
    named = {"units": units, _TECHS: {old: new for (name, old), new in copies.items() if name == _TECHS}}
    values: dict[Cell, object] = {}
    for (name, _), member in copies.items():
        for field, kind in draft.ruleset[name].spec.references.items():
            cell = Cell(name, member, field)
            value = draft.ruleset.value(cell)
            values[cell] = key if kind.table == _CIVILIZATIONS else _renamed(value, named.get(kind.table, {}))
    return draft.with_values(values)


def leaving(draft: Draft, table: str, key: Key) -> Draft:
    """A civilization takes all its rows along, and a unique tech its effects."""
    going = _members(draft, key) if table == _CIVILIZATIONS else []
    for name in BONUSES if table == _TECHS else ():
        for other, bonus in draft.ruleset[name].items():
            if is_effect_of(bonus, key):
                going.append((name, other))
            elif bonus.unique_tech == key:
                draft = draft.with_values({Cell(name, other, "unique_tech"): None})
    for name, other in going:
        draft = draft.without_row(name, other)
    return draft


def explicit(draft: Draft) -> Draft:
    first = next(iter(draft.ruleset[_CIVILIZATIONS]), None)
    rows = ((name, key) for name in OWNED for key, row in draft.ruleset[name].items() if row.civilization is None)
    return draft.with_values({Cell(*row, "civilization"): first for row in rows})
