"""What a change would do to the file itself, and to the events beside it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.mentions import renamed
from workbench.core.problems import Cell, Fix, Problem, Severity, warning
from workbench.core.ruleset import Table
from workbench.games.civ2.files import EVENTS
from workbench.games.civ2.rules_txt import reader
from workbench.games.civ2.rules_txt.layout import LONGEST_ROW
from workbench.games.civ2.ruleset import EXTENSIONS, LEADERS, UNITS
from workbench.games.civ2.tables.peoples import TITLED, title_fields

_LONG_TEXT = 30


def _half_titles(table: Table[Any]) -> list[Problem]:
    pairs = (
        (key, [field for field in title_fields(one) if not getattr(row, field)])
        for key, row in table.items()
        for one in TITLED
    )
    message = "has one title of a pair. The game shows nothing for the other, and may not read the later ones."
    return [
        warning("half-a-title", f"{table.label(key)} {message}", Cell(LEADERS.id, key, empty[0]))
        for key, empty in pairs
        if len(empty) == 1
    ]


def _titles(draft: Draft) -> list[Problem]:
    return draft.ruleset[LEADERS].memo(_half_titles)


def _counts(draft: Draft) -> Iterator[Problem]:
    ruleset, file = draft.ruleset, draft.reading.file
    for field, table in reader.COUNTS.items() if EXTENSIONS.id in ruleset.tables else ():
        cell = Cell(EXTENSIONS.id, 0, field)
        wanted, rows = ruleset.value(cell), len(ruleset[table])
        if not draft.is_changed(cell):
            continue
        if wanted < rows:
            yield warning(
                "surplus-rows", f"There are {rows} {table}, and TOTPP would read only the first {wanted}.", cell
            )
        elif wanted > rows:
            fix = file and Fix(
                "Add the rows now",
                reader.cell_edits(file.data, ruleset.edition, {cell: wanted}),
                {cell: wanted},
                evident=False,
            )
            yield Problem("more-rows", Severity.NOTE, f"The export adds {wanted - rows} spare {table}.", *cell, fix=fix)


def _long_rows(draft: Draft) -> Iterator[Problem]:
    values = {cell: value for cell, value in draft.changed_values().items() if isinstance(value, str)}
    rows = (cell[:2] for cell, value in values.items() if len(value) > _LONG_TEXT or cell.table == LEADERS.id)
    for row in dict.fromkeys(rows):
        own = {cell: value for cell, value in values.items() if cell[:2] == row}
        if (size := reader.longest_line(draft, own)) > LONGEST_ROW:
            message = (
                f"The row would be {size} bytes long. The game reads {LONGEST_ROW} at most, and "
                "would take the rest for the next row."
            )
            yield Problem("row-too-long", Severity.ERROR, message, *max(own, key=lambda cell: len(own[cell])))


def lost_events(draft: Draft, values: Mapping[Cell, Any]) -> Iterator[Problem]:
    """Events name their units, and stop matching one that is renamed."""
    if (file := draft.reading.file) is None or not (old := renamed(draft.base, values)):
        return
    for place, text in draft.game.reader(file).other_texts(file).items():
        for cell, name in old.items() if place.startswith(EVENTS) else ():
            match = (
                cell.table == UNITS.id
                and cell.field == "name"
                and re.search(rf"(?im)^\s*unit\s*=\s*{re.escape(name)}\s*$", text)
            )
            if match:
                line = text.count("\n", 0, match.start() + match[0].index("=")) + 1
                message = (
                    f"{place} calls the unit {names.quoted(name)}, first at line {line}. Those "
                    "events would no longer match it."
                )
                yield warning("old-name-survives", message, cell)


def _events(draft: Draft) -> Iterator[Problem]:
    return lost_events(draft, draft.changed_values())


CHECKS = (_titles, _counts, _long_rows, _events)
