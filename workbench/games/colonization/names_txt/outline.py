"""Finds each section and its rows, as the writer of the file meant them, and reports where the game would differ.

Rows keep their meant slots even where the game would shift them, so that a repair never moves a mod's changes.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from workbench.core import names
from workbench.core.problems import Fix, LineEdit, Problem, Severity
from workbench.core.ruleset import Ruleset
from workbench.formats.commas import PADDING
from workbench.games.colonization.names_txt import layout, rows
from workbench.games.colonization.names_txt.layout import BY_NAME, SECTIONS, Section, Slot

_HEADER = re.compile(r"[ \t]*@[ \t]*([A-Za-z_]+[0-9]*)")
_CRASH = "The game would search to the end of the file, and then probably crash."


class Header(NamedTuple):
    at: int
    name: str


def headers(lines: Sequence[str]) -> list[Header]:
    return [Header(at, match[1].upper()) for at, line in enumerate(lines) if (match := _HEADER.match(line))]


class Outline:
    """`rows` maps each slot that the file has to its index in `lines`."""

    def __init__(self, lines: Sequence[str], stock: Ruleset) -> None:
        self.lines, self.stock = lines, stock
        self.rows: dict[Slot, int] = {}
        self.problems: list[Problem] = []
        self._all = headers(lines)
        self._stops = [header.at for header in self._all] + [len(lines)]
        self._in_order = self._longest_ordered_run()
        self._starts = {
            header.name: header.at for header in reversed(self._all) if header.name in BY_NAME
        } | self._in_order
        self._ends: dict[str, int] = {}
        for section in SECTIONS:
            if section.name in self._starts:
                self._read(section, self._starts[section.name])
        for section in SECTIONS:
            self._check_place(section)

    def _longest_ordered_run(self) -> dict[str, int]:
        """The most sections that the game's two forward searches can find. Any other is out of place."""
        order = [section.name for section in SECTIONS if section.name != layout.READ_LATER]
        restart = order.index(layout.REOPENED_AT)
        found: dict[str, int] = {}
        for search in (order[:restart], order[restart:]):
            runs: dict[int, list[Header]] = {}
            for header in self._all:
                if header.name in search:
                    rank = search.index(header.name)
                    run = [*max((runs[r] for r in sorted(runs) if r < rank), key=len, default=[]), header]
                    if len(run) > len(runs.get(rank, [])):
                        runs[rank] = run
            found |= {header.name: header.at for header in max(runs.values(), key=len, default=[])}
        return found

    def _report(
        self, code: str, section: Section, at: int, message: str, fix: Fix | None = None, *, harmless: bool = False
    ) -> None:
        severity = Severity.WARNING if harmless else Severity.ERROR
        line = min(at, len(self.lines) - 1) + 1 if self.lines else None
        self.problems.append(Problem(code, severity, message, section.slots[0].table, line=line, fix=fix))

    def _edit(self, label: str, at: int, count: int, *insert: str) -> Fix:
        return Fix(label, (LineEdit(label, at + 1, tuple(self.lines[at : at + count]), insert),))

    def _stop_after(self, at: int) -> int:
        return self._stops[bisect_right(self._stops, at)]

    def _read(self, section: Section, start: int) -> None:
        if (written := self.lines[start].strip(PADDING)) != section.header:
            message = (
                f"The game looks for a line that is exactly {section.header}, "
                f"and would pass over {names.quoted(written)}."
            )
            fix = self._edit(f"Write the header as {section.header}", start, 1, section.header)
            optional = section.name == layout.OPTIONAL
            self._report(
                "hidden-header",
                section,
                start,
                message if optional else f"{message} It would probably crash.",
                fix,
                harmless=optional,
            )
        found, wanted = self._row_lines(section, start), len(section.slots)
        taken = found[:wanted]
        self._ends[section.name] = end = taken[-1] + 1 if taken else start + 1
        for at in sorted(set(range(start + 1, end)) - set(taken))[:wanted]:
            self._report_intruder(section, at, sum(row < at for row in taken))
        for at in taken:
            if self.lines[at].lstrip(PADDING).startswith(";"):
                message = f"A row of {section.header} cannot be commented out: the game would read it, ';' and all."
                fix = self._edit("Remove the ';'", at, 1, self.lines[at].lstrip(PADDING + ";"))
                self._report("comment-line", section, at, message, fix)
        if len(taken) < wanted:
            self._place_too_few(section, taken, end)
            return
        self.rows |= zip(section.slots, taken, strict=True)
        spare = layout.SPARE_ROWS.get(section.name, 0)
        if found[wanted : wanted + spare + 1] == list(range(end, end + spare + 1)):
            message = (
                f"{section.header} has more than its {names.counted(wanted, 'row')}. "
                "The game ignores this one and any after it."
            )
            self._report("surplus-rows", section, end + spare, message, harmless=True)

    def _row_lines(self, section: Section, start: int) -> list[int]:
        """The lines up to the next header that are meant as rows."""
        body = {at: self.lines[at].strip(PADDING) for at in range(start + 1, self._stop_after(start))}
        found = [at for at, text in body.items() if text and not text.startswith(";")]
        if len(plain := [at for at in found if not body[at].startswith(("#", "//"))]) >= len(section.slots):
            found = plain
        elif (commas := len(section.slots[0].fields) - 1) and len(found) < len(section.slots):
            # With no other row to take its place, a row that was commented out is still the row.
            block = takewhile(body.get, body)
            found = sorted({*found, *(at for at in block if body[at].count(",") >= commas)})
        meant: list[int] = []
        for at in found:
            slot = section.slots[min(len(meant), len(section.slots) - 1)]
            # Past a gap, only what has the shape of a row is one: the stock file keeps other lists there.
            if at - 1 == (meant[-1] if meant else start) or body[at].count(",") + 2 >= len(slot.fields):
                meant.append(at)
        return meant

    def _report_intruder(self, section: Section, at: int, position: int) -> None:
        slot = section.slots[position]
        blank = not self.lines[at].strip(PADDING)
        code, what = ("blank-line", "blank line") if blank else ("comment-line", "comment")
        message = (
            f"A {what} stands among the rows of {section.header}. The game would read it as "
            f"{self.stock[slot.table].label(slot.key)}, and shift every later row down by one."
        )
        self._report(code, section, at, message, self._edit(f"Remove the {what}", at, 1))

    def _place_too_few(self, section: Section, taken: list[int], end: int) -> None:
        """Tell which rows are gone by comparing the others with stock; failing that, they are the last."""
        slots = section.slots
        stock_lines = [rows.compose(slot, self.stock) for slot in slots]
        placed = dict(zip(slots, taken, strict=False))
        fix, at = None, end
        for likeness in (_name, _figures):
            ours, theirs = [likeness(line) for line in stock_lines], [likeness(self.lines[row]) for row in taken]
            steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
            gaps = [step for step in steps if step[2] - step[1] != step[4] - step[3]]
            if all(step[0] == "delete" for step in gaps):
                gone = {index for _, first, stop, _, _ in gaps for index in range(first, stop)}
                placed = dict(zip((slot for index, slot in enumerate(slots) if index not in gone), taken, strict=True))
                _, first, stop, position, _ = gaps[0]
                at = taken[position - 1] + 1 if position else self._starts[section.name] + 1
                label = names.listed(self.stock[slot.table].label(slot.key) for slot in slots[first:stop][:3])
                fix = self._edit(
                    f"Put back the stock row for {label}{' and more' if stop - first > 3 else ''}",
                    at,
                    0,
                    *stock_lines[first:stop],
                )
                break
        self.rows |= placed
        message = (
            f"{section.header} has {names.counted(len(taken), 'row')} of {len(slots)}. The game would move later rows "
            "up, and take the lines that follow as the last ones."
        )
        self._report("too-few-rows", section, at, message, fix)

    def _check_place(self, section: Section) -> None:
        optional = section.name == layout.OPTIONAL
        start = self._starts.get(section.name)
        if start is None:
            if not optional:
                self._report_missing(section)
            return
        if section.name not in self._in_order and section.name != layout.READ_LATER:
            before, home = self._home(section)
            place = f"after {before.header}" if before else "first"
            message = (
                f"{section.header} is out of order: it belongs {place}. "
                f"{'The game would not find it.' if optional else _CRASH}"
            )
            self._report(
                "misplaced-section", section, start, message, self._move(section, start, home), harmless=optional
            )
        for header in self._all:
            if header.name == section.name and header.at != start:
                message = (
                    f"{section.header} stands here a second time. The game reads only the one at line {start + 1}."
                )
                self._report("repeated-section", section, header.at, message, harmless=True)
                break

    def _home(self, section: Section) -> tuple[Section | None, int]:
        """The well-placed section that this one should follow, and the line after that one's last block of rows."""
        before = next((s for s in reversed(SECTIONS[: SECTIONS.index(section)]) if s.name in self._in_order), None)
        if before is None:
            return None, self._stops[0]
        at, stop = self._ends[before.name], self._stop_after(self._starts[before.name])
        while at < stop and self.lines[at].strip(PADDING):
            at += 1
        return before, min(at + 1, stop)

    def _move(self, section: Section, start: int, home: int) -> Fix:
        label = f"Move {section.header} to its place"
        block = tuple(self.lines[start : self._ends[section.name]])
        arrival = home - len(block) if home > start else home
        return Fix(label, (LineEdit(label, start + 1, block), LineEdit(label, arrival + 1, (), (*block, ""))))

    def _report_missing(self, section: Section) -> None:
        before, home = self._home(section)
        message = f"There is no {section.header} section. {_CRASH}"
        fix = self._edit(
            f"Add {section.header} with the stock figures", home, 0, *rows.compose_section(section, self.stock)
        )
        # The rows may be there still, under a misspelt header or none.
        later = (self._in_order[s.name] for s in SECTIONS[SECTIONS.index(section) :] if s.name in self._in_order)
        first = self._ends[before.name] if before else 0
        for at in range(first, next((start for start in later if start >= first), len(self.lines))):
            if self._holds_rows(section, at):
                misspelt = (at > 0 and _HEADER.match(self.lines[at - 1]) is not None) or _name(
                    self.lines[at - 1]
                ) == _name(section.name)
                if misspelt and any(start == at - 1 for start in self._starts.values()):
                    continue
                home = at - misspelt
                fix = self._edit(f"Write the header {section.header}", home, int(misspelt), section.header)
                self.rows |= zip(section.slots, range(at, at + len(section.slots)), strict=True)
                break
        self._report("missing-section", section, home, message, fix)

    def _holds_rows(self, section: Section, at: int) -> bool:
        """Whether a block of lines with the shape of this section's rows starts here."""

        def is_row(index: int) -> bool:
            text = self.lines[index].strip(PADDING) if 0 <= index < len(self.lines) else ""
            return bool(text) and text[0] not in ";@" and _name(text) != _name(section.name)

        size = len(section.slots)
        return (
            not is_row(at - 1)
            and all(is_row(index) for index in range(at, at + size))
            and not is_row(at + size + layout.SPARE_ROWS.get(section.name, 0))
            and self.lines[at].count(",") + 1 == len(section.slots[0].fields)
            and at not in self.rows.values()
        )


def _name(line: str) -> str:
    return names.folded(line.partition(",")[0])


def _figures(line: str) -> str:
    return " ".join(re.findall(r"-?[0-9]+", line.partition(";")[0])) or line
