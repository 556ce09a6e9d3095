"""Export to the DOS release."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from workbench.core.patching import PatchTarget
from workbench.core.problems import Cell
from workbench.core.ruleset import Ruleset
from workbench.games.colonization.names_txt import layout, rows
from workbench.games.colonization.names_txt.layout import Section, Slot
from workbench.games.colonization.names_txt.reader import READER, decoded, outlined
from workbench.games.colonization.slots import DOS

_COPIED_AT_START = {
    "tribes": {"level"},
    "cargo": {"start_low", "start_high"},
    "nations": {"leader", "territory"},
    "start_squares": set(layout.BY_NAME["SCENARIO"].slots[0].fields),
}


def patched_lines(data: bytes, values: Mapping[Cell, Any]) -> dict[Slot, str]:
    """The new text of each line that holds one of these cells."""
    by_line: dict[tuple[Section, Slot], dict[str, Any]] = defaultdict(dict)
    for cell, value in values.items():
        by_line[layout.PLACES[cell]][cell.field] = value
    lines, found = decoded(data).lines, outlined(data).rows
    return {
        slot: rows.rewrite(section, slot, lines[found[slot]], fields)
        for (section, slot), fields in by_line.items()
        if slot in found
    }


class DosTarget(PatchTarget):
    id = edition = DOS
    title = "Colonization for DOS"
    reader = READER

    def create(self, stock: Ruleset) -> bytes:
        lines = ["; Written by Workbench from the stock figures.", ""]
        lines += [line for section in layout.SECTIONS for line in rows.compose_section(section, stock)]
        return "".join(f"{line}\r\n" for line in lines).encode(layout.ENCODING)

    def patch(self, data: bytes, values: Mapping[Cell, Any]) -> bytes:
        found = outlined(data).rows
        return (
            decoded(data).with_lines({found[slot]: line for slot, line in patched_lines(data, values).items()}).write()
        )

    def next_steps(self, written: Mapping[Cell, Any]) -> list[str]:
        steps = ["Restart the game: it reads the file only when it starts."]
        if any(cell.field in _COPIED_AT_START.get(cell.table, ()) for cell in written):
            steps.append(
                "Start a new game: a saved one keeps its tribe levels, opening prices, start squares, "
                "and leader and territory names."
            )
        return steps
