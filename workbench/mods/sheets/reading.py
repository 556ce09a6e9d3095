"""Works a sheet into a table: finds its header, matches its rows, and reads each cell or says what is wrong with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.errors import BadValue, NotFound, WorkbenchError
from workbench.core.kinds import Decimal, Integer, Kind, Text
from workbench.core.problems import Cell, Key
from workbench.core.ruleset import Table
from workbench.core.tables import TableSpec
from workbench.mods.sheets import grids, numbers
from workbench.mods.sheets.grids import Grid, Unworked
from workbench.mods.sheets.writing import EMPTY, KEY, sheet_value

_HEADER_WITHIN = 50
_KEY_WORDS = (KEY, "slot", "id", "index", "row")
_TOTALS = ("total", "totals", "sum", "average", "mean")
_IGNORED = ""
_REMARK = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|#{3,}|Err:[0-9]+")


class Read(NamedTuple):
    """`notes` say what was passed over."""

    draft: Draft
    notes: list[str]


def place(line: int, column: int) -> str:
    """As a spreadsheet names it, from indexes."""
    letters = ""
    while column >= 0:
        column, letters = column // 26 - 1, chr(ord("A") + column % 26) + letters
    return f"{letters}{line + 1}"


@contextmanager
def _at(line: int, column: int) -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        raise BadValue(f"Cell {place(line, column)}: {error}") from None


def _meanings(spec: TableSpec[Any], header: Any) -> list[str]:
    """The fields that a header may stand for. A name goes before a label, and both before a form without its remark."""
    text = str(header)
    if text.lower().endswith("(derived)") or text.startswith("="):
        return [_IGNORED]
    for wanted in filter(None, map(names.folded, (text, _REMARK.sub("", text), text.replace("efense", "efence")))):
        tiers = (
            [name for name in spec.kinds if names.folded(name) == wanted],
            [KEY] * (wanted == KEY),
            [_IGNORED for one in spec.derived if names.folded(one.name) == wanted],
            [name for name, kind in spec.kinds.items() if names.folded(kind.label) == wanted],
            [_IGNORED for one in spec.derived if names.folded(one.label) == wanted][:1],
            [KEY] * (wanted in _KEY_WORDS),
        )
        if found := next(filter(None, tiers), None):
            return found
    return [KEY] * (text == "#")


def _header(spec: TableSpec[Any], grid: Grid) -> tuple[int, int]:
    """How many columns the likeliest header names, and its line."""
    counts = (
        len({meaning for cell in row for meaning in _meanings(spec, cell)[:1]}) for row in grid.rows[:_HEADER_WITHIN]
    )
    return max(((count, line) for line, count in enumerate(counts)), key=lambda pair: pair[0], default=(0, 0))


def has_header(spec: TableSpec[Any], grid: Grid) -> bool:
    count, line = _header(spec, grid)
    return count > 1 and any({KEY, *spec.name_fields[:1]} & {*_meanings(spec, cell)} for cell in grid.rows[line])


def _columns(spec: TableSpec[Any], headers: Sequence[Any], line: int, notes: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, header in enumerate(headers):
        with _at(line, column):
            meanings = _meanings(spec, header)
            if len(meanings) > 1:
                raise BadValue(f"{names.quoted(header)} may be {names.listed(meanings, 'or')}; write one of those.")
            if meanings and meanings[0] != _IGNORED and (first := columns.setdefault(meanings[0], column)) != column:
                raise BadValue(f"{meanings[0]} has a column already, at {place(line, first)}.")
            if not meanings and header != "":
                absent = (name for name in spec.kinds if all(name not in _meanings(spec, one) for one in headers))
                if close := names.nearest(str(header), absent, cutoff=0.8):
                    raise BadValue(f"{names.quoted(header)} is no field of {spec.id}; did you mean '{close}'?")
                notes.append(f"The column {names.quoted(header)} is no field of {spec.id}, and was passed over.")
    return columns


def _as_text(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def typed(kind: Kind, value: Any, mark: str | None) -> object:
    """What a spreadsheet's cell gives a field."""
    if not isinstance(value, str | int | float):
        raise BadValue("the spreadsheet has made a date or a time of it; format the cell as text or as a number.")
    if isinstance(value, Unworked) and not isinstance(kind, Text):
        raise BadValue("its formula has no result yet; open the file in a spreadsheet, and save it.")
    if isinstance(value, str) and _SPREADSHEET_ERROR.fullmatch(value):
        raise BadValue(f"it holds the spreadsheet's error {value}.")
    if isinstance(kind, Integer | Decimal) and not isinstance(value, bool):
        if isinstance(value, str) and value != getattr(kind, "lowest", ""):
            value = numbers.number(value.removesuffix("%") if kind.unit == "%" else value, mark)
        return round(value, 9) if isinstance(value, float) else value
    if isinstance(kind, Text) and value == EMPTY:
        return ""
    whole = not isinstance(kind, Text) and isinstance(value, str) and re.fullmatch(r"([0-9]+)[.,]0+", value)
    return whole[1] if whole else _as_text(value)


class Cells:
    """Gathers a sheet's cells as values of a table. One that reads as the table does already is left alone."""

    def __init__(self, draft: Draft, grid: Grid, mark: str | None, numeric: Sequence[int]) -> None:
        self.draft, self._grid = draft, grid
        texts = (row[one] for row in grid.rows for one in numeric if one < len(row) and isinstance(row[one], str))
        self._mark = mark or numbers.mark_of(texts)
        self._values: dict[Cell, object] = {}
        self._places: dict[Cell, tuple[int, int]] = {}

    def take(self, cell: Cell, line: int, column: int) -> None:
        row, ruleset = self._grid.rows[line], self.draft.ruleset
        if column >= len(row) or (value := row[column]) == "":
            return
        kind = ruleset[cell.table].spec.kinds[cell.field]
        with _at(line, column):
            # Where commas part the cells, a point in a decimal is no thousands' mark.
            pointed = isinstance(kind, Decimal) and self._grid.delimiter == "," and "," not in str(value)
            same = _as_text(value) == str(sheet_value(ruleset, *cell)).strip()
            given = None if same else typed(kind, value, self._mark or ("." if pointed else None))
            if self._values.setdefault(cell, given) != given:
                raise BadValue(f"{ruleset.describe(cell)} has another value at {place(*self._places[cell])}.")
            self._places.setdefault(cell, (line, column))

    def applied(self) -> Draft:
        """Texts go first, for the other cells may call a row by its new name; or else by its old one."""
        values = {cell: given for cell, given in self._values.items() if given is not None}
        texts = {cell: values[cell] for cell in values if cell.field in self.draft.ruleset[cell.table].spec.texts}
        renamed = self.draft.with_values(self._accepted(texts, self.draft))
        rest = {cell: given for cell, given in values.items() if cell not in texts}
        return renamed.with_values(self._accepted(rest, renamed))

    def _accepted(self, values: Mapping[Cell, object], draft: Draft) -> dict[Cell, object]:
        accepted = dict(values)
        for cell, given in values.items():
            with _at(*self._places[cell]):
                try:
                    draft.accepted(cell, given)
                except NotFound:
                    accepted[cell] = self.draft.accepted(cell, given)
        return accepted


def _row(cells: Cells, table: str, row: Sequence[Any], line: int, columns: Mapping[str, int]) -> tuple[Key, str | None]:
    """Its key, and the field that it was found by, if it was not by its key. An open table gains one that it lacks."""
    rows = cells.draft.ruleset[table]
    for field in (KEY, *rows.spec.name_fields[:1]):
        if (column := columns.get(field)) is not None and column < len(row) and (text := _as_text(row[column])):
            with _at(line, column):
                try:
                    return rows.find(re.sub(r"(?<=[0-9])[.,]0+$", "", text) if field == KEY else text), field
                except NotFound:
                    if not rows.spec.open or rows.folded(text) in map(rows.folded, rows.labels.values()):
                        raise
                draft, key = cells.draft, cells.draft.free_key(table, text)
                cells.draft = draft.game.family.added(draft.with_row(table, key, text), table, key)
                return key, field
    if len(rows) == 1 and not rows.spec.open:
        return next(iter(rows)), None
    raise BadValue(f"Row {line + 1} has neither a key nor a name to match it by.")


def _check_name(rows: Table[Any], key: Key, row: Sequence[Any], line: int, columns: Mapping[str, int]) -> None:
    """A column such as # may only count the sheet's own lines."""
    for column in (columns[name] for name in rows.spec.name_fields[:1] if columns.get(name, len(row)) < len(row)):
        name = rows.folded(str(row[column]))
        if name and name != rows.folded(rows.label(key)) and name in map(rows.folded, rows.labels.values()):
            advice = "head that column 'key' if it holds keys, and otherwise delete it"
            raise BadValue(
                f"Cell {place(line, columns[KEY])}: {key} is {rows.label(key)}, not {row[column]}; {advice}."
            )


def _is_remark(rows: Table[Any], texts: Sequence[str], *, first: bool) -> bool:
    """A row of totals, or one of units of measure right under the header."""
    if names.folded(texts[0]) in _TOTALS and texts[0] not in rows.labels.values():
        return True
    units = {kind.unit for kind in rows.spec.kinds.values()}
    return first and all(text in units or text == "-" or _REMARK.fullmatch(text) for text in texts)


def of_grid(draft: Draft, table: str, grid: Grid, mark: str | None = None) -> Read:
    spec, notes = draft.ruleset[table].spec, list[str]()
    count, top = _header(spec, grid)
    if not count:
        raise BadValue(f"No row is a header with fields of {table}, such as {names.listed([*spec.kinds][:3])}.")
    headers = grid.rows[top]
    for other in (one.spec for one in draft.ruleset.shown.values()):
        named = names.folded(grid.name) == names.folded(other.id) != names.folded(table)
        if named or _header(other, grid._replace(rows=[headers]))[0] > count:
            raise BadValue(f"This looks like a sheet of {other.id}, and not of {table}.")
    columns = _columns(spec, headers, top, notes)
    fields = {field: column for field, column in columns.items() if field in spec.kinds}
    numeric = [column for field, column in fields.items() if isinstance(spec.kinds[field], Integer | Decimal)]
    cells, body = Cells(draft, grid, mark, numeric), [*enumerate(grid.rows)][top + 1 :]
    naming = [columns[name] for name in (KEY, *spec.name_fields[:1]) if name in columns][:1]
    for line, row in body:
        if grid.delimiter and any(row[len(headers) :]):
            reason = "it lies past the last header; a comma in a number or a name needs quotes around it"
            raise BadValue(f"Cell {place(line, len(headers))}: {reason}.")
        filled = [column for column in columns.values() if column < len(row) and row[column] != ""]
        # A lone key or name is a heading or a remark, and changes nothing.
        if row == headers or not filled or (len(columns) > 1 and len(filled) == 1 and filled[0] in naming):
            continue
        if _is_remark(cells.draft.ruleset[table], [str(row[column]) for column in filled], first=line == top + 1):
            notes.append(f"Row {line + 1} holds totals or units of measure, and was passed over.")
            continue
        key, found_by = _row(cells, table, row, line, columns)
        if found_by == KEY and names.folded(str(headers[columns[KEY]])) not in _KEY_WORDS[:2]:
            _check_name(cells.draft.ruleset[table], key, row, line, columns)
        for field, column in fields.items():
            if field != found_by:
                cells.take(Cell(table, key, field), line, column)
    return Read(cells.applied(), notes)


def read(draft: Draft, table: str, path: Path, decimal: str | None = None) -> Read:
    spec, mark = draft.ruleset[table].spec, decimal and names.find("decimal mark", decimal, numbers.MARKS)
    try:
        found = grids.of_file(path)
        own = [grid for grid in found if names.folded(grid.name) in map(names.folded, (spec.id, spec.title))]
        fitting = own or [grid for grid in found if grid.name and has_header(spec, grid)]
        if len(fitting) > 1:
            listed = names.listed(names.quoted(grid.name) for grid in fitting)
            raise BadValue(f"The worksheets {listed} could each be meant; name the right one '{table}'.")
        return of_grid(draft, table, max(fitting or found, key=lambda grid: _header(spec, grid)[0]), mark)
    except WorkbenchError as error:
        raise BadValue(str(error) if str(path) in str(error) else f"{path}: {error}") from None
