"""Colonization's description of itself: the object behind the entry point."""

from typing import Any

from workbench.core.analysis import Analysis
from workbench.core.game import Edition, Game
from workbench.core.letters import Letters
from workbench.formats import western
from workbench.games.colonization import pool
from workbench.games.colonization.checks import CHECKS
from workbench.games.colonization.freecol.target import FreeColTarget
from workbench.games.colonization.slots import DOS, WINDOWS
from workbench.games.colonization.stock import stock
from workbench.games.colonization.targets import READERS, DosTarget, WindowsTarget

_CZECH = dict(zip("03 0B 0C 10 11 12 13 14 15 17 18 19 1B 1C 1D 1E 1F 60".split(), "ČŘŠŽčďéěíóřšťúůýžá", strict=True))  # noqa: SIM905


def _analyses() -> tuple[Analysis[Any], ...]:
    from workbench.games.colonization.analyses.catalogue import ANALYSES

    return ANALYSES


GAME = Game(
    id="colonization",
    title="Colonization",
    editions=(
        Edition(
            WINDOWS,
            "Windows",
            "The 1995 release of the guides. Its rules are in COLTEXT0.DLL.",
            western.LETTERS,
            differences=(
                "natives ambush a fortified European too",
                "a convert gains 1 even on a barren square",
                "wagon trains have no limit",
            ),
        ),
        Edition(
            DOS,
            "DOS",
            "The 1994 release, which shops sell. Its rules are in NAMES.TXT.",
            frozenset(map(chr, range(128))),
            differences=(
                "natives do not ambush a fortified European",
                "a convert gains nothing on a barren square",
                "wagon trains are limited to one a colony",
                "Bolivar gives the computer more bells",
            ),
        ),
    ),
    stock=stock,
    readers=tuple(READERS.values()),
    load_analyses=_analyses,
    checks=CHECKS,
    targets=(DosTarget(), WindowsTarget(), FreeColTarget()),
    letter_maps={"Czech": Letters.of(_CZECH)},
    gauge=pool.gauge,
)
