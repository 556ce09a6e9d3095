"""A target that patches the game's one rules file, changing only the edited cells."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from workbench.core import names
from workbench.core.compare import moved_values
from workbench.core.draft import Draft
from workbench.core.errors import WorkbenchError
from workbench.core.game import GameFile, Reader
from workbench.core.kinds import Kind, Text
from workbench.core.mod import FieldChange, Mod, applied, part_of
from workbench.core.plan import Plan, Question, Request
from workbench.core.problems import Cell, Problem, Severity
from workbench.core.ruleset import Ruleset

OTHER_BASE = "other_base"
ON_CONFLICT = "on_conflict"


class PatchTarget(ABC):
    id: str
    title: str
    edition: str
    reader: Reader

    def __init__(self) -> None:
        self.file_name = self.reader.file_name

    @abstractmethod
    def create(self, stock: Ruleset) -> bytes:
        """A whole new file that holds these figures."""

    @abstractmethod
    def patch(self, data: bytes, values: Mapping[Cell, Any]) -> bytes:
        """The file with these cells rewritten and every other byte kept. A cell that it lacks is passed over."""

    @abstractmethod
    def next_steps(self, written: Mapping[Cell, Any]) -> list[str]: ...

    def honours(self, draft: Draft, cell: Cell) -> bool:
        return not draft.ruleset[cell.table].spec.kinds[cell.field].preview_only

    def plan(self, request: Request) -> Plan:
        draft, plan = request.draft, Plan()
        theirs = request.original(self.file_name)
        if theirs is not None and not self.reader.recognises(theirs):
            raise WorkbenchError(f"The {self.file_name} in that folder is not a rules file of {draft.game.title}.")
        found = {name: request.original(name) for name in self.reader.companions}
        beside = {
            name: data for name, data in found.items() if data is not None and len(data) <= self.reader.size_limit
        }
        if theirs is None and draft.mod.file:
            beside = {**draft.mod.file.companions, **beside}

        def opened(data: bytes) -> Draft:
            file = GameFile(self.file_name, data, beside)
            return Draft(draft.game, Mod(draft.mod.about, self.edition, file, waivers=draft.mod.waivers))

        start = self._starting_point(request, theirs, plan)
        if start is None:
            return plan
        before = opened(start)
        values = self._values(request, before, plan)
        plan.files[self.file_name] = data = self.patch(start, values)
        after = opened(data)
        plan.problems += [*draft.mod.strays, *self._unwritten(values, before, after)]
        plan.problems = [p.excused(why) if (why := draft.mod.waivers.get(p.identity)) else p for p in plan.problems]
        plan.problems += _graded(after, opened(theirs) if theirs is not None else None)
        plan.notes += self._edition_differences(draft)
        plan.next_steps = self.next_steps(values)
        return plan

    def _starting_point(self, request: Request, theirs: bytes | None, plan: Plan) -> bytes | None:
        """The file that the changes go into, or None until the modder has chosen."""
        draft = request.draft
        if draft.mod.file is None or draft.reading.file is None:
            if theirs is None:
                plan.edits.append("A whole new file is written from the stock figures.")
            return self.create(draft.game.stock(self.edition)) if theirs is None else theirs
        if theirs is None:
            plan.edits.append("A whole new file is written from the mod's own base.")
        elif theirs != draft.mod.file.data and request.was_exported(self.file_name, draft.mod.file.data):
            plan.notes.append("This mod was begun from an earlier export into this folder, whose changes it keeps.")
        elif theirs not in (draft.mod.file.data, draft.reading.file.data):
            text = f"The folder's own {self.file_name} is not the file that this mod was made from."
            answers = {"patch": "Put only the mod's changes into that file", "replace": "Replace it with the mod's own"}
            plan.questions.append(Question(OTHER_BASE, text, answers))
            if OTHER_BASE not in request.answers:
                return None
            if request.answers[OTHER_BASE] == "patch":
                plan.left_out += [f"{repair.reason} (a repair of the mod's own file)" for repair in draft.mod.repairs]
                return theirs
            plan.edits.append("The whole file is replaced with the mod's own base.")
        plan.edits += [f"{repair} (repair)" for repair in draft.mod.repairs]
        return draft.reading.file.data

    def _values(self, request: Request, before: Draft, plan: Plan) -> dict[Cell, Any]:
        """The cells to write. Where the file holds neither the old figure nor the new, the modder decides."""
        draft, values, conflicts = request.draft, {}, []
        answer = request.answers.get(ON_CONFLICT)
        for cell, changes in draft.mod.changes.items():
            kind, label = draft.ruleset[cell.table].spec.kinds[cell.field], draft.base.describe(cell)
            if not self.honours(draft, cell):
                plan.left_out.append(f"{label} = {draft.ruleset.text(cell)} (preview only)")
                continue
            held, held_text = before.base.value(cell), before.base.text(cell)
            # Any name may be a translation, so a different one is no conflict.
            if not isinstance(kind, Text) and (clashes := _clashes(kind, held, changes)):
                expected = kind.show(
                    applied(kind, held, {e: c._replace(value=c.was) for e, c in clashes.items()}), draft.base
                )
                conflicts.append(
                    f"{label} is {held_text}, where the mod changes {expected} to {draft.ruleset.text(cell)}"
                )
                if answer == "file":
                    plan.left_out.append(f"{label} = {draft.ruleset.text(cell)} (the file's {held_text} is kept)")
                    changes = {entry: change for entry, change in changes.items() if entry not in clashes}
            if (value := applied(kind, held, changes)) != held:
                values[cell] = value
                line = before.reading.lines.get(cell)
                place = f"Line {line}, " if line else ""
                plan.edits.append(f"{place}{label}: {held_text} -> {kind.show(value, draft.ruleset)}")
        if conflicts:
            text = f"The file conflicts with the mod. {'; '.join(conflicts)}."
            answers = {"mod": "Write the mod's figures", "file": "Keep the file's figures"}
            plan.questions.append(Question(ON_CONFLICT, text, answers))
        return values

    def _unwritten(self, values: Mapping[Cell, Any], before: Draft, after: Draft) -> Iterator[Problem]:
        """Read the new file back: each cell must hold what was meant."""
        for cell, value in values.items():
            if cell not in before.reading.lines:
                cause = "the file lacks that row"
            elif (cell.table, cell.row) in before.reading.garbled:
                cause = "the columns of that row have shifted in the file; repair the row first"
            elif after.base.value(cell) != value:
                cause = "the file cannot spell the value"
            else:
                continue
            message = f"{before.base.describe(cell)} cannot be written, because {cause}."
            yield Problem("not-written", Severity.ERROR, message, *cell, before.reading.lines.get(cell))

    def _edition_differences(self, draft: Draft) -> list[str]:
        if draft.mod.edition == self.edition:
            return []
        honoured = {cell: change for cell, change in draft.mod.changes.items() if self.honours(draft, cell)}
        here, there = (
            Draft(draft.game, Mod(draft.mod.about, edition, changes=honoured)).ruleset
            for edition in (draft.mod.edition, self.edition)
        )
        titles = [draft.game.edition(edition).title for edition in (draft.mod.edition, self.edition)]
        notes = [f"The previews follow the {titles[0]} release, and this folder holds the {titles[1]} release."]
        notes += [
            f"{moved.label} is {moved.new_text} there, not {moved.old_text}." for moved in moved_values(here, there)
        ]
        if differences := draft.game.edition(self.edition).differences:
            notes.append(f"Also in {titles[1]}: {names.listed(differences)}.")
        return notes


def _clashes(kind: Kind, held: Any, changes: FieldChange) -> FieldChange:
    return {entry: change for entry, change in changes.items() if part_of(kind, held, entry) not in change}


def _graded(after: Draft, theirs: Draft | None) -> Iterator[Problem]:
    """The problems of the new file. An error that the player's file had already, and no worse, only warns."""
    old = {problem.identity: problem.excess for problem in theirs.problems} if theirs else {}
    for problem in after.problems:
        if problem.severity == Severity.ERROR and problem.excess <= old.get(problem.identity, -1):
            problem = replace(problem, severity=Severity.WARNING, message=f"Already in the file: {problem.message}")
        yield problem
