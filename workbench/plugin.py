"""What another package describes a game with. docs/adding-a-game.md says which of their arguments are public."""

from workbench.core.analysis import Analysis, Inputs, as_input
from workbench.core.errors import WorkbenchError
from workbench.core.game import Edition, Game, Reader, Reading
from workbench.core.kinds import Choice, Decimal, Integer, Limit, Reference, Text, Toggle
from workbench.core.patching import PatchTarget
from workbench.core.results import CHANCE, Chart, Report
from workbench.core.ruleset import Ruleset, Table
from workbench.core.tables import Derived, Record, TableSpec

__all__ = [
    "CHANCE",
    "Analysis",
    "Chart",
    "Choice",
    "Decimal",
    "Derived",
    "Edition",
    "Game",
    "Inputs",
    "Integer",
    "Limit",
    "PatchTarget",
    "Reader",
    "Reading",
    "Record",
    "Reference",
    "Report",
    "Ruleset",
    "Table",
    "TableSpec",
    "Text",
    "Toggle",
    "WorkbenchError",
    "as_input",
]
