"""Colonization's description of itself: the object behind the entry point."""

from typing import Any

from workbench.core.analysis import Analysis
from workbench.core.game import Edition, Game
from workbench.games.colonization import pool
from workbench.games.colonization.checks import CHECKS
from workbench.games.colonization.names_txt.reader import READER
from workbench.games.colonization.names_txt.target import DosTarget
from workbench.games.colonization.slots import DOS, WINDOWS
from workbench.games.colonization.stock import stock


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
            "The 1995 release of the guides. Such a mod exports to DOS only.",
            frozenset(bytes(range(256)).decode("cp1252", "ignore")),
        ),
        Edition(
            DOS,
            "DOS",
            "The 1994 release, which shops sell. Its rules are in NAMES.TXT.",
            frozenset(map(chr, range(128))),
            differences=("natives do not ambush a fortified European", "a convert gains nothing on a barren square"),
        ),
    ),
    stock=stock,
    reader=READER,
    load_analyses=_analyses,
    checks=CHECKS,
    targets=(DosTarget(),),
    gauge=pool.gauge,
)
