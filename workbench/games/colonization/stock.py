"""The stock figures of each release."""

from functools import cache

from workbench.bundled import RULESETS
from workbench.core.ruleset import Ruleset
from workbench.formats.stock import load_stock
from workbench.games.colonization.derived import TABLES


@cache
def stock(edition: str) -> Ruleset:
    return load_stock(RULESETS / "colonization", edition, TABLES)
