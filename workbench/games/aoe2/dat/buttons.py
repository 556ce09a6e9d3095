"""The buttons that units and techs have at their buildings."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Any

from workbench.games.aoe2.design.program import Design
from workbench.games.aoe2.world import World


def hot_keys(dat: Any) -> dict[tuple[int, int], int]:
    """By building and button: that of the first stock unit or tech there."""
    trained = (one for unit in dat.civs[1].units if unit and unit.creatable for one in unit.creatable.train_locations)
    found = [((one.unit_id, one.button_id), one.hot_key_id) for one in trained]
    found += [
        ((one.location_id, one.button_id), one.hot_key_id) for tech in dat.techs for one in tech.research_locations
    ]
    return {button: key for button, key in reversed(found) if key > 0}


def clashes(dat: Any, world: World, design: Design, done: Collection[int]) -> Iterator[tuple[str, str]]:
    """Lines that share a button, of which the design has gained one. No stock civilization has both."""
    units, lines = dat.civs[design.slot].units, dict[int, set[tuple[int, int]]]()
    for key, node in world.nodes.items():
        if key in done and node.units and node.parent not in world.nodes:
            records = (units[one] for one in node.units if one in world.units and not world.units[one].is_building)
            lines[key] = {(one.unit_id, one.button_id) for unit in records for one in unit.creatable.train_locations}
    for one, other in combinations(lines, 2):
        if lines[one] & lines[other] and (one in design.gains or other in design.gains):
            yield world.nodes[one].name, world.nodes[other].name
