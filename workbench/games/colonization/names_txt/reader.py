"""Reads NAMES.TXT into a ruleset. What the file lacks comes from the stock figures."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from workbench.core.game import GameFile, Reading
from workbench.core.problems import Cell, Key, Repair
from workbench.formats.textfile import TextFile
from workbench.games.colonization.names_txt import layout, rows
from workbench.games.colonization.names_txt.file_faults import file_faults
from workbench.games.colonization.names_txt.headers import find_headers
from workbench.games.colonization.names_txt.outline import Outline
from workbench.games.colonization.names_txt.row_faults import GARBLING, RowFaults
from workbench.games.colonization.names_txt.section_faults import check_sections
from workbench.games.colonization.slots import DOS
from workbench.games.colonization.stock import stock

LABELS, PEDIA, VILLAGES = "LABELS.TXT", "PEDIA.TXT", "TRIBE.TXT"
_TELLING_SECTIONS = {"SEASONS", "UNFORESTED", "FORESTED", "JOB", "UNIT", "FATHERS"}
"""Other files of this game, and other games' rules, share some headers with this one, but none of these."""


@lru_cache(maxsize=8)
def decoded(data: bytes) -> TextFile:
    return TextFile.read(data, layout.ENCODING)


@lru_cache(maxsize=8)
def outlined(data: bytes) -> Outline:
    check_sections(outline := Outline(decoded(data).lines, stock(DOS)))
    return outline


class NamesReader:
    file_name = layout.FILE_NAME
    companions: tuple[str, ...] = (LABELS, PEDIA, VILLAGES)
    size_limit = 1024 * 1024

    def recognises(self, data: bytes) -> bool:
        return any(header.name in _TELLING_SECTIONS for header in find_headers(self.lines(data)))

    def lines(self, data: bytes) -> Sequence[str]:
        return decoded(data).lines

    def repaired(self, data: bytes, repair: Repair) -> bytes:
        return decoded(data).repaired(repair).write()

    def read(self, file: GameFile) -> Reading:
        text, outline, base = decoded(file.data), outlined(file.data), stock(DOS)
        problems = [*file_faults(text, outline.rows.values()), *outline.problems]
        tables: dict[str, dict[Key, Any]] = defaultdict(dict)
        lines: dict[Cell, int] = {}
        for slot, at in outline.rows.items():
            section, line = layout.PLACES[slot.cell(slot.fields[0])][0], text.lines[at]
            row = tables[slot.table].get(slot.key, base[slot.table][slot.key])
            # Unvalidated on purpose: a broken file's row holds what was written, so that it can be mended.
            tables[slot.table][slot.key] = row.model_copy(update=rows.read(section, slot, line))
            lines |= {slot.cell(field): at + 1 for field in slot.fields}
            length = len(line.encode(text.encoding)) if text.encoding == "utf-8" else len(line)
            problems += RowFaults(section, slot, at + 1, line, length, base)
        garbled = {(p.table, p.row) for p in problems if p.code in GARBLING and p.table and p.row is not None}
        ruleset = base.with_tables({name: base[name].with_rows(found) for name, found in tables.items()})
        return Reading(ruleset, file, problems, lines, garbled)


READER = NamesReader()
