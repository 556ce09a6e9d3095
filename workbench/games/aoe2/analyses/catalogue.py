"""Every analysis, under its heading. A selected row offers them in this order."""

from typing import Any

from workbench.core.analysis import Analysis, grouped
from workbench.games.aoe2.analyses import duels, economy, monks, stats

_GROUPS: tuple[tuple[str, tuple[Analysis[Any], ...]], ...] = (
    ("Economy", (economy.TRICKLE,)),
    ("Monks", (monks.HEALING,)),
    ("Fighting", duels.ANALYSES[1:2]),
    ("Figures", (stats.UPGRADED,)),
    ("Fighting", (duels.ANALYSES[0], *duels.ANALYSES[2:])),
    ("Figures", (*stats.ANALYSES, economy.TIMELINE)),
    ("Economy", economy.ANALYSES),
    ("Monks", monks.ANALYSES),
)


def analyses() -> tuple[Analysis[Any], ...]:
    return grouped(_GROUPS)
