"""Which places of the tech tree a civilization has."""

from collections.abc import Collection, Iterable

from workbench.games.aoe2.ids import DARK, Type
from workbench.games.aoe2.world import Command, World


def disabled_by(commands: Iterable[Command]) -> set[int]:
    return {int(one.d) for one in commands if one.type == Type.DISABLE}


def _goes_with_bonuses(world: World, key: int) -> bool:
    """A civilization lacks a hidden tech, or a basic building, only where a bonus gives it something instead."""
    node = world.nodes.get(key)
    if node is None or not node.group:
        return True
    return node.age == DARK and any(world.units[unit].is_building for unit in node.units if unit in world.units)


def off_at_first(world: World, slot: int, keeps: Collection[str]) -> set[int]:
    """What a design lacks before it has chosen anything."""
    usual = {key for key, node in world.nodes.items() if node.regional}
    if not keeps or slot not in world.civs or not world.civs[slot].known:
        return usual
    own = disabled_by(world.civs[slot].tree)
    kept = {key for key in usual | own if ("bonuses" if _goes_with_bonuses(world, key) else "tree") in keeps}
    return (own & kept) | (usual - kept)


def with_dependants(world: World, off: set[int]) -> set[int]:
    while falling := {key for key, node in world.nodes.items() if node.parent in off} - off:
        off = off | falling
    return off


def switched_off(
    world: World, slot: int, keeps: Collection[str], lacks: Iterable[int], gains: Iterable[int]
) -> set[int]:
    """Those that are off by themselves. What is no longer researched cannot be lacked."""
    lacked = (key for key in lacks if key in world.nodes and not world.nodes[key].retired)
    return off_at_first(world, slot, keeps).difference(gains).union(lacked)
