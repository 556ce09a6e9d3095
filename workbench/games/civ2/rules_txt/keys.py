"""TOTPP's @COSMIC2, whose lines go by a key in any letter case, and not by their place."""

from collections.abc import Iterator, Mapping
from typing import Any

from workbench.core.problems import Cell, LineEdit
from workbench.core.ruleset import Ruleset
from workbench.formats import commas
from workbench.games.civ2.rules_txt.layout import KEYS_SECTION
from workbench.games.civ2.rules_txt.spellings import NUMBER, WORD
from workbench.games.civ2.rules_txt.survey import KeyLine, Survey
from workbench.games.civ2.ruleset import EXTENSIONS, SWITCHES
from workbench.games.civ2.tables.cosmic import KEYS, OTHER_KEYS

TABLES = (EXTENSIONS.id, SWITCHES.id)
_CELLS = {
    **{key.lower(): Cell(EXTENSIONS.id, 0, field) for field, key in KEYS.items()},
    **{key.lower(): Cell(SWITCHES.id, key, "values") for key in OTHER_KEYS},
}


def cell_of(line: KeyLine) -> Cell:
    return _CELLS.get(line.key.lower()) or Cell(SWITCHES.id, line.key, "values")


def value_of(line: KeyLine) -> Any:
    cell = cell_of(line)
    if cell.table == SWITCHES.id:
        return line.values
    figure = commas.number(line.values).value
    return bool(figure) if isinstance(EXTENSIONS.model.model_fields[cell.field].default, bool) else figure


def _key(cell: Cell) -> str:
    return KEYS[cell.field] if cell.table == EXTENSIONS.id else str(cell.row)


def composed(cell: Cell, value: Any) -> str:
    return f"{_key(cell)}, {value if isinstance(value, str) else int(value)}"


def counts(ruleset: Ruleset) -> list[str]:
    """The lines of a new section: those that tell the file from one of Test of Time."""
    cells = (Cell(EXTENSIONS.id, 0, field) for field in ("unit_types", "advance_types"))
    return [composed(cell, ruleset.value(cell)) for cell in cells]


def _rewritten(line: str, value: Any) -> str:
    key, _, rest = line.partition(",")
    if isinstance(value, str):
        return f"{key},{WORD.rewritten(rest, value)}" if value else f";{line}"
    first, comma, others = rest.partition(",")
    return f"{key},{NUMBER.rewritten(first, value)}{comma}{others}"


def edits(survey: Survey, values: Mapping[Cell, Any]) -> Iterator[LineEdit]:
    """Edits of the present lines, and one that adds the keys which the file lacks. An emptied key is commented out."""
    added = []
    for cell, value in values.items():
        if line := survey.keys.get(_key(cell).lower()):
            old = survey.lines[line.at]
            yield LineEdit(f"Set {line.key}", line.at + 1, (old,), (_rewritten(old, value),))
        elif value != "":
            added.append(composed(cell, value))
    if added and (header := survey.headers.get(KEYS_SECTION)):
        yield LineEdit(
            "Add the key", max((line.at for line in survey.key_lines), default=header.at) + 2, (), tuple(added)
        )
    elif added:
        yield LineEdit(f"Add @{KEYS_SECTION}", len(survey.lines) + 1, (), ("", f"@{KEYS_SECTION}", *added, ""))
