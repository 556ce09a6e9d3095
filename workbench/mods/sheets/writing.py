"""A table as a sheet. Text that looks like a formula stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from workbench.core import names
from workbench.core.errors import BadValue
from workbench.core.kinds import Decimal, Integer, Reference
from workbench.core.problems import Cell, Key
from workbench.core.results import plain_figure
from workbench.core.ruleset import Ruleset
from workbench.mods import files

KEY, DERIVED, EMPTY = "key", " (derived)", "(empty)"
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_LONGEST_SHEET_NAME, _WIDEST_COLUMN = 31, 40

Rows = Iterable[Sequence[object]]


def guarded(value: object) -> object:
    """A spreadsheet would run a name such as =1+1."""
    return f"'{value}" if isinstance(value, str) and _LIKE_A_FORMULA.match(value) else value


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text


def sheet_value(ruleset: Ruleset, table: str, key: Key, column: str) -> object:
    """Of a field, in a form that is read back as the same; or of a derived column."""
    spec = ruleset[table].spec
    if (kind := spec.kinds.get(column)) is None:
        return plain_figure(ruleset.derived(table, key, next(one for one in spec.derived if one.name == column)))
    value = ruleset.value(Cell(table, key, column))
    if isinstance(kind, Integer | Decimal):
        return int(value) if value == int(value) else value
    if isinstance(kind, Reference) and value not in kind.others and not kind.missing(value, ruleset):
        rows = kind.rows(ruleset)
        # A new name may be one that another row has where the sheet is read, so the key goes with it.
        renamed = value in rows.stock and rows.stock.label(value) != rows.label(value) == rows.address(value)
        return f"{value} " * renamed + rows.address(value)
    stock = ruleset[table].stock
    if value == "" and key in stock and getattr(stock[key], column):
        return EMPTY  # an empty cell would leave the text as it is
    return kind.show(value, ruleset)


def delimited(rows: Rows, delimiter: str) -> str:
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([*map(guarded, row)] for row in rows)
    return text.getvalue()


def _workbook(title: str, rows: Sequence[Sequence[object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = (book := Workbook()).worksheets[0]
    sheet.title, sheet.freeze_panes = title[:_LONGEST_SHEET_NAME], "C2"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        for line, value in enumerate(values, 1):
            cell = sheet.cell(line, column)
            if isinstance(value, str):
                cell.value = "\n".join(map(names.shown, value.split("\n"))) if not value.isprintable() else value
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
        sheet.cell(1, column).font = Font(bold=True)
        width = max(len(str(value)) for value in values) + 2
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST_COLUMN)
    book.save(data := io.BytesIO())
    return data.getvalue()


def write(ruleset: Ruleset, table: str, path: Path) -> None:
    spec, suffix = ruleset[table].spec, path.suffix.lower()
    if suffix not in (*_DELIMITERS, ".xlsx"):
        raise BadValue(f"A sheet's name ends in .csv, .tsv or .xlsx; {path.name} does not.")
    derived = [one.name for one in spec.derived if one.name not in spec.kinds]
    rows: list[Sequence[object]] = [[KEY, *spec.kinds, *(name + DERIVED for name in derived)]]
    rows += [
        [key, *(sheet_value(ruleset, table, key, one) for one in (*spec.kinds, *derived))] for key in ruleset[table]
    ]
    # Excel takes a file without the mark for the system's own encoding.
    data = delimited(rows, _DELIMITERS[suffix]).encode("utf-8-sig") if suffix in _DELIMITERS else _workbook(table, rows)
    files.write(path, data)
