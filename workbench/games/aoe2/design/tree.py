"""Which places of the tech tree a civilization has."""

from collections.abc import Collection, Iterable

from workbench.games.aoe2.ids import Type
from workbench.games.aoe2.world import Command, World


def disabled_by(commands: Iterable[Command]) -> set[int]:
    return {int(one.d) for one in commands if one.type == Type.DISABLE}


def off_at_first(world: World, slot: int, keeps: Collection[str]) -> set[int]:
    """What a design lacks before it has chosen anything."""
    if "tree" in keeps and slot in world.civs:
        return disabled_by(world.civs[slot].tree)
    return {key for key, node in world.nodes.items() if node.regional}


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
