"""Which of FreeCol's values each field becomes, and how it is converted."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from workbench.core.errors import NotApplicable
from workbench.core.problems import Cell
from workbench.core.ruleset import Ruleset
from workbench.games.colonization.freecol import ids
from workbench.games.colonization.freecol.settings import (
    Attribute,
    Immigrant,
    ListedNumber,
    Message,
    Modifier,
    Option,
    RequiredGoods,
    Setting,
    Total,
    Yield,
    short,
)
from workbench.games.colonization.rules import costs, production
from workbench.games.colonization.slots import GOODS, WINDOWS, Jobs, Terrains, Units
from workbench.games.colonization.stock import stock
from workbench.games.colonization.tables.colony import SCHOOLS
from workbench.games.colonization.tables.units import ARTILLERY_DAMAGE, MOST_HOLDS, THIRDS

_HAMMERS, _TOOLS = "model.goods.hammers", "model.goods.tools"
_FREE_RATE = 3
"""What FreeCol's basic buildings give a worker, before his type adds or takes away."""


class Link(NamedTuple):
    """`value` works FreeCol's value out from these `cells`, and raises NotApplicable where there is none.

    With `only_with`, one of those cells must have changed too. A `caveat` goes into the plan if it is written.
    """

    cells: tuple[Cell, ...]
    setting: Setting
    value: Callable[[Ruleset], Any]
    only_with: tuple[Cell, ...] = ()
    caveat: Callable[[Ruleset], str | None] = lambda _ruleset: None


def _link(cell: Cell, setting: Setting, convert: Callable[[Any], Any] = lambda value: value) -> Link:
    return Link((cell,), setting, lambda ruleset: convert(ruleset.value(cell)))


def _constant(field: str) -> Cell:
    return Cell("constants", 0, field)


def _thirds(moves: int) -> int:
    return THIRDS * moves


def _price(gold: int) -> int | None:
    return gold if gold > 0 else None


def _size(holds: int) -> int:
    if not 0 < holds <= MOST_HOLDS:
        raise NotApplicable("FreeCol has no size that means this")
    return holds


def _tools(cell: Cell, type: str) -> Link:
    return Link(
        (cell, _constant("tools_per_point")), RequiredGoods(type, _TOOLS), lambda r: costs.tools(r, r.value(cell), [])
    )


_FIGURES: dict[str, tuple[str, str, Callable[[int], int]]] = {
    "attack": ("offence", "offence", int),
    "defence": ("defence", "defence", int),
    "moves": ("movement", "movementBonus", _thirds),
    "sight": ("line-of-sight", "lineOfSightBonus", int),
}
"""A field's attribute, the modifier that adds to it, and its conversion."""


def _plain_unit(row: int) -> Iterator[Link]:
    type = ids.UNIT_TYPES[row]
    for field, (attribute, _, convert) in _FIGURES.items():
        yield _link(cell := Cell("units", row, field), Attribute(type, attribute), convert)
        if row == Units.ARTILLERY:
            damaged = (lambda value: value - ARTILLERY_DAMAGE) if field in ("attack", "defence") else convert
            yield _link(cell, Attribute(ids.DAMAGED_ARTILLERY, attribute), damaged)
    if row in (Units.WAGON_TRAIN, *Units.SHIPS):
        yield _link(Cell("units", row, "holds"), Attribute(type, "space", 0))
    if row not in (*Units.SHIPS, *Units.NATIVES):
        for sized in (type, *[ids.DAMAGED_ARTILLERY] * (row == Units.ARTILLERY)):
            yield _link(Cell("units", row, "size"), Attribute(sized, "space-taken", 1, older="spaceTaken"), _size)
    if row in (*Units.BUILDABLE, Units.MAN_O_WAR):
        cells = (Cell("units", row, "cost"), _constant("hammers_per_cost"), _constant("build_floor"))
        yield Link(cells, RequiredGoods(type, _HAMMERS), lambda ruleset: costs.hammers_if_built(ruleset, row, []))
        yield _tools(Cell("units", row, "tools"), type)
        yield _link(Cell("units", row, "europe_price"), Attribute(type, "price"), _price)


def _other_colonists() -> Iterator[Link]:
    """A role's bonus is worked out from the free colonist, so the other kinds that take the role must match him."""
    free = ids.UNIT_TYPES[Units.COLONISTS]
    kinds = (*ids.PROFESSIONS.values(), ids.UNIT_TYPES[Units.CONTINENTAL_ARMY])
    for field, (attribute, _, convert) in _FIGURES.items():
        in_roles = tuple(Cell("units", row, field) for row in ids.ROLES if ids.UNIT_TYPES[row] == free)
        for type in (kind for kind in kinds if kind != free):
            link = _link(Cell("units", Units.COLONISTS, field), Attribute(type, attribute), convert)
            yield link._replace(only_with=in_roles)


def _unit_in_role(row: int) -> Iterator[Link]:
    type, role = ids.UNIT_TYPES[row], ids.ROLES[row]
    for field, (attribute, modifier, convert) in _FIGURES.items():
        strength, id = field in ("attack", "defence"), f"model.modifier.{modifier}"
        base, of_role = Attribute(type, attribute), Modifier(role, id, order=30 if strength else None)
        of_type = Modifier(type, id, order=20)
        own = (of_type, base) if strength else (base, of_type)
        parts = (*own, of_role) if row in ids.SHARING_A_ROLE else (of_role, *own)
        yield _link(Cell("units", row, field), Total(f"{short(type)} as {short(role)}, {attribute}", parts), convert)


def _units() -> Iterator[Link]:
    """Types before roles, and roles before those who share one: each is worked out from those before it."""
    yield from _other_colonists()
    for row in sorted(
        ids.UNIT_TYPES, key=lambda row: (row in ids.ROLES, row in ids.SHARING_A_ROLE, row != Units.CONTINENTAL_ARMY)
    ):
        yield from _unit_in_role(row) if row in ids.ROLES else _plain_unit(row)
    for goods, rows in (("muskets", (Units.SOLDIERS, Units.DRAGOONS)), ("horses", (Units.SCOUTS, Units.DRAGOONS))):
        for row in rows:
            yield _link(_constant(f"{goods}_carried"), RequiredGoods(ids.ROLES[row], f"model.goods.{goods}"))
    pioneer, lot, load = ids.ROLES[Units.PIONEERS], _constant("tools_per_job"), _constant("tools_carried")
    yield _link(lot, RequiredGoods(pioneer, _TOOLS))
    yield Link((lot, load), Attribute(pioneer, "maximum-count"), lambda r: max(r.value(load) // r.value(lot), 1))


def _profession(job: int, type: str) -> Iterator[Link]:
    unskilled = {Jobs.SERVANT: -1, Jobs.CRIMINAL: -2}.get(job, 0)
    price, school = Cell("professions", job, "price"), Cell("professions", job, "school")

    def untrainable(ruleset: Ruleset) -> str | None:
        barred = ruleset.value(price) > 0 and ruleset.value(school) > len(SCHOOLS)
        return (
            f"FreeCol's Europe trains only what a school can teach, so it will not offer {short(type)}."
            if barred
            else None
        )

    yield _link(price, Attribute(type, "price"), _price)._replace(caveat=untrainable)
    skill = _link(school, Attribute(type, "skill"), lambda level: max(level, 1) if level <= len(SCHOOLS) else unskilled)
    yield skill._replace(caveat=untrainable)
    if goods := ids.MADE_BY.get(job):
        # Both go when either changes: FreeCol adds for some experts whom Colonization doubles.
        factor, bonus = cells = Cell("professions", job, "expert_factor"), Cell("professions", job, "expert_bonus")
        yield Link(cells, Modifier(type, goods, "multiplicative", 30), lambda ruleset: ruleset.value(factor))
        yield Link(cells, Modifier(type, goods, "additive", 31), lambda ruleset: ruleset.value(bonus))
    if job in production.SPECIALTY.values():
        for indoor in Jobs.INDOOR:
            yield _link(
                Cell("professions", job, "indoor_rate"),
                Modifier(type, ids.MADE_BY[indoor], order=30),
                lambda rate: rate - _FREE_RATE,
            )


_YIELDS: dict[str, Callable[[int], int]] = {
    "food": lambda food: food and food + 1,
    "lumber": lambda lumber: 2 * lumber,
    "fish": lambda fish: fish - 1 if fish > 1 else fish,  # FreeCol's coast adds 2, and Colonization's 1
}


def _terrain(row: int, type: str) -> Iterator[Link]:
    yield _link(Cell("terrain", row, "movement"), Attribute(type, "basic-move-cost"), _thirds)
    yield _link(Cell("terrain", row, "work"), Attribute(type, "basic-work-turns"))
    yield _link(
        Cell("terrain", row, "defence"),
        Modifier(type, "model.modifier.defence", "percentage", 50),
        lambda quarters: 25 * quarters,
    )
    for job, good in enumerate(GOODS):
        link = _link(Cell("terrain", row, good), Yield(type, ids.MADE_BY[job]), _YIELDS.get(good, int))
        yield link._replace(
            caveat=lambda _ruleset: "In FreeCol the square under a colony has yields of its own, which stay."
        )
    if row in Terrains.HABITABLE and row != Terrains.ARCTIC:
        yield _link(Cell("terrain", row, "colony_food"), Yield(type, ids.MADE_BY[Jobs.FARMER], unattended=True))


def _building(row: int, type: str) -> Iterator[Link]:
    yield _link(Cell("buildings", row, "cost"), RequiredGoods(type, _HAMMERS))
    yield _tools(Cell("buildings", row, "tools"), type)
    yield _link(Cell("buildings", row, "min_colony"), Attribute(type, "required-population", 1))
    yield _link(Cell("buildings", row, "upkeep"), Attribute(type, "upkeep", 0))


def _father(row: int, type: str) -> Iterator[Link]:
    for number, era in enumerate(("early", "middle", "late"), 1):
        yield _link(Cell("fathers", row, f"weight_{era}"), Attribute(type, f"weight{number}"))
    yield _link(
        Cell("fathers", row, "category"), Attribute(type, "type"), lambda key: short(_among(ids.CATEGORIES, key))
    )


def _among(known: dict[int, str], key: Any) -> str:
    if key not in known:
        raise NotApplicable("FreeCol has no such choice")
    return known[key]


def _meddling(turns: int) -> int:
    if not 14 <= turns <= 22:
        raise NotApplicable("FreeCol's five steps cover only 14 to 22 turns")
    return (22 - turns) // 2


_OPTIONS: tuple[tuple[str, str, Callable[[Any], object]], ...] = (
    ("starting_gold", "startingMoney", int),
    ("veteran_start", "expertStartingUnits", bool),
    ("father_bells", "foundingFatherFactor", int),
    ("king_min_cut", "treasureTransportFee", int),
    ("intervention_bells", "interventionBells", int),
    ("kings_war_most_gold", "warSupportGold", int),
    ("burning_penalty", "destroySettlementScore", lambda points: -points),
    # FreeCol counts the most Tories that do no harm.
    ("tory_threshold", "badGovernmentLimit", lambda tories: tories - 1),
    ("tory_threshold", "veryBadGovernmentLimit", lambda tories: 2 * tories - 1),
    # These follow from how the stock figures of the two games line up.
    ("land_price", "landPriceFactor", lambda points: 5 * points + 10),
    ("missions_burned", "burnProbability", lambda times: max(2 * times - 2, 0)),
    ("tax_interval", "monarchMeddling", _meddling),
)
_MERCENARY_PERCENT = (50, 60, 65, 70, 75)
_FORCES = {
    "royal_regulars": ("refSize", ids.UNIT_TYPES[Units.REGULARS], ids.ROLES[Units.REGULARS]),
    "royal_cavalry": ("refSize", ids.UNIT_TYPES[Units.CAVALRY], ids.ROLES[Units.CAVALRY]),
    "royal_artillery": ("refSize", ids.UNIT_TYPES[Units.ARTILLERY], "model.role.default"),
    "royal_ships": ("refSize", ids.UNIT_TYPES[Units.MAN_O_WAR], "model.role.default"),
    "kings_war_veterans": ("warSupportForce", ids.PROFESSIONS[Jobs.SOLDIER], ids.ROLES[Units.SOLDIERS]),
}


def _level(row: int, level: str) -> Iterator[Link]:
    def option(name: str) -> Option:
        return Option(level, f"model.option.{name}")

    for field, name, convert in _OPTIONS:
        yield _link(Cell("difficulty", row, field), option(name), convert)
    price = Cell("difficulty", row, "mercenary_price")
    yield _link(
        price,
        option("mercenaryPrice"),
        lambda gold: round(_MERCENARY_PERCENT[row] * gold / stock(WINDOWS).value(price)),
    )
    for field, (name, unit, role) in _FORCES.items():
        yield _link(Cell("difficulty", row, field), ListedNumber(*option(name), unit, role))
    for place, nth in enumerate(("first", "second", "third")):
        yield _link(
            Cell("difficulty", row, f"{nth}_on_docks"),
            Immigrant(*option("immigrants"), place),
            lambda job: _among(ids.PROFESSIONS, job),
        )
    yield _link(Cell("units", Units.ARTILLERY, "price_rise"), option("priceIncrease.artillery"))
    yield _link(_constant("recruit_rise"), option("recruitPriceIncrease"))


def _name(cell: Cell, key: str, forms: tuple[str, ...] = ()) -> Link:
    return Link((cell,), Message(key, forms), lambda ruleset: _spelt(ruleset, cell))


def _spelt(ruleset: Ruleset, cell: Cell) -> str:
    return ruleset.letters.read(ruleset.value(cell)).replace("_", " ")


def _nation(row: int, id: str) -> Iterator[Link]:
    for field, forms in (("name", ("country",)), ("nationality", ("people", "default"))):
        yield _name(Cell("nations", row, field), f"{id}.name", forms)
    for field, key in (("home_port", "europe"), ("territory", "newLandName"), ("leader", "ruler")):
        yield _name(Cell("nations", row, field), f"{id}.{key}")


def _names() -> Iterator[Link]:
    named = {
        ("terrain", "name"): ids.TERRAIN,
        ("buildings", "name"): ids.BUILDINGS,
        ("cargo", "name"): ids.CARGO,
        ("products", "name"): ids.PRODUCTS,
        ("resources", "name"): ids.RESOURCES,
        ("fathers", "name"): ids.FATHERS,
        ("difficulty", "name"): ids.LEVELS,
        ("tribes", "adjective"): ids.TRIBES,
        ("tribes", "name"): ids.TRIBES,
        ("professions", "expert_name"): ids.PROFESSIONS,
        ("units", "name"): {
            row: ids.ROLES.get(row, id) for row, id in ids.UNIT_TYPES.items() if row not in ids.SHARING_A_ROLE
        },
    }
    for (table, field), rows in named.items():
        yield from (_name(Cell(table, row, field), f"{id}.name") for row, id in rows.items())
    for row in (*ids.SHARING_A_ROLE, *Units.ROYAL, *Units.NATIVES[1:]):
        yield _name(Cell("units", row, "name"), f"{ids.UNIT_TYPES[row]}.{short(ids.ROLES[row])}")
    yield from (_name(Cell("professions", job, "name"), f"{ids.PROFESSIONS[job]}.workingAs") for job in ids.MADE_BY)
    yield from (_name(Cell("father_categories", row, "name"), id) for row, id in ids.CATEGORIES.items())


@cache
def links() -> tuple[Link, ...]:
    """In the order that they are written."""
    buildings = {row: id for row, id in ids.BUILDINGS.items() if row not in ids.FREE_BUILDINGS}
    by_row = (
        (_profession, ids.PROFESSIONS),
        (_terrain, ids.TERRAIN),
        (_building, buildings),
        (_father, ids.FATHERS),
        (_level, ids.LEVELS),
        (_nation, ids.NATIONS),
    )
    return (*_units(), *(link for of, rows in by_row for row, id in rows.items() for link in of(row, id)), *_names())


@cache
def honoured() -> frozenset[Cell]:
    return frozenset(cell for link in links() for cell in link.cells)
