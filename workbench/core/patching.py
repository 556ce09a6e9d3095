"""A target that patches the game's one rules file, changing only the edited cells."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.core import names
from workbench.core.compare import changed_fields, moved_values
from workbench.core.draft import Draft
from workbench.core.errors import WorkbenchError
from workbench.core.game import GameFile, Reader
from workbench.core.kinds import Kind, Text
from workbench.core.letters import NO_LETTERS
from workbench.core.mentions import surviving_names
from workbench.core.mod import FieldChange, Mod, applied, change_between, part_of
from workbench.core.plan import ON_CONFLICT, OTHER_BASE, Plan, Question, Request
from workbench.core.problems import Cell, Problem, Severity
from workbench.core.ruleset import Ruleset


def carries_base(request: Request, plan: Plan, other: str, differences: int) -> bool:
    """Whether what the mod's own file has of its own goes along, where that file itself cannot."""
    if not differences or (file := request.draft.mod.file) is None:
        return False
    fields = names.counted(differences, "field")
    text = f"The mod's own {file.name} differs from {other} in {fields} that the mod does not change."
    answers = {"patch": "Write only the mod's changes", "replace": "Carry those names and figures over too"}
    plan.questions.append(Question(OTHER_BASE, text, answers, default="patch"))
    return request.answers.get(OTHER_BASE) == "replace"


class PatchTarget(ABC):
    id: str
    title: str
    edition: str
    reader: Reader
    mark = ""
    reads_install = False
    has_redrawn_fonts = True
    """Whether a letter map's bytes mean their letters there. If not, the letters themselves are written."""

    def __init__(self) -> None:
        self.file_name = self.reader.file_name
        self.file_names: tuple[str, ...] = (self.file_name,)

    @abstractmethod
    def create(self, stock: Ruleset) -> bytes:
        """A whole new file that holds these figures."""

    @abstractmethod
    def patch(self, data: bytes, values: Mapping[Cell, Any]) -> bytes:
        """The file with these cells rewritten and every other byte kept. A cell that it lacks is passed over."""

    @abstractmethod
    def next_steps(self, written: Mapping[Cell, Any]) -> list[str]: ...

    def remarks(self, before: bytes, after: bytes) -> list[str]:
        return []

    def subfolder(self, draft: Draft) -> None:
        return None

    def usual_folder(self) -> None:
        return None

    def suits(self, folder: Path) -> bool:
        return False

    def honours(self, cell: Cell, ruleset: Ruleset) -> bool:
        return not ruleset[cell.table].spec.kinds[cell.field].preview_only

    def plan(self, request: Request) -> Plan:
        draft, plan = request.draft, Plan()
        theirs = request.original(self.file_name)
        if theirs is not None and not self.reader.recognises(theirs):
            raise WorkbenchError(f"The {self.file_name} in that folder is not a rules file of {draft.game.title}.")
        found = {name: request.original(name) for name in self.reader.companions}
        beside = {
            name: data for name, data in found.items() if data is not None and len(data) <= self.reader.size_limit
        }
        own = draft.mod.file is not None and draft.mod.file.name == self.file_name
        letters = draft.mod.letters if self.has_redrawn_fonts else NO_LETTERS
        if theirs is None and own and draft.mod.file:
            beside = {**draft.mod.file.companions, **beside}

        def opened(data: bytes) -> Draft:
            file = GameFile(self.file_name, data, beside)
            return Draft(
                draft.game, Mod(draft.mod.about, self.edition, file, waivers=draft.mod.waivers, letters=letters)
            )

        start = self._starting_point(request, theirs, plan)
        if start is None:
            return plan
        before = opened(start)
        changes = draft.mod.changes if own or not draft.mod.file else self._carried_over(request, before, plan)
        values = self._values(request, changes, before, plan)
        plan.files[self.file_name] = data = self.patch(start, values)
        after = opened(data)
        plan.problems += [*draft.mod.strays, *self._unwritten(values, before, after)]
        plan.problems = [p.excused(why) if (why := draft.mod.waivers.get(p.identity)) else p for p in plan.problems]
        plan.problems += _graded(after, opened(theirs) if theirs is not None else None)
        plan.problems += surviving_names(before.base, values, self.reader, GameFile(self.file_name, start, beside))
        plan.notes += [*self._edition_differences(draft), *self.remarks(start, data)]
        plan.next_steps = self.next_steps(values)
        return plan

    def _starting_point(self, request: Request, theirs: bytes | None, plan: Plan) -> bytes | None:
        """The file that the changes go into, or None until the modder has chosen."""
        draft = request.draft
        if draft.mod.file is None or draft.reading.file is None or draft.mod.file.name != self.file_name:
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

    def _carried_over(self, request: Request, before: Draft, plan: Plan) -> Mapping[Cell, FieldChange]:
        """The changes of a mod that was made from another edition's file, which cannot itself go there."""
        draft = request.draft
        cells = (one.cell for one in changed_fields(before.base, draft.base))
        others = [
            c for c in cells if c in draft.reading.lines and c in before.reading.lines and c not in draft.mod.changes
        ]
        if not carries_base(request, plan, f"this {self.file_name}", len(others)):
            return draft.mod.changes
        return {
            cell: change_between(
                draft.base[cell.table].spec.kinds[cell.field], before.base.value(cell), draft.ruleset.value(cell)
            )
            for cell in (*draft.mod.changes, *others)
        }

    def _values(
        self, request: Request, wanted: Mapping[Cell, FieldChange], before: Draft, plan: Plan
    ) -> dict[Cell, Any]:
        """The cells to write. Where the file holds neither the old figure nor the new, the modder decides."""
        draft, values, conflicts = request.draft, {}, []
        answer = request.answers.get(ON_CONFLICT)
        for cell, changes in wanted.items():
            kind, label = draft.ruleset[cell.table].spec.kinds[cell.field], draft.base.describe(cell)
            if not self.honours(cell, draft.ruleset):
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
            value = applied(kind, held, changes)
            if isinstance(kind, Text) and not self.has_redrawn_fonts:
                value = draft.mod.letters.read(value)
            if isinstance(kind, Text) and (lacking := self._lacking(draft, cell, value, held)):
                plan.problems.append(lacking)
            elif value != held:
                values[cell] = value
                line = before.reading.lines.get(cell)
                place = f"Line {line}, " if line else ""
                plan.edits.append(f"{place}{label}: {held_text} -> {kind.show(value, draft.ruleset)}")
        if conflicts:
            text = f"The file conflicts with the mod. {'; '.join(conflicts)}."
            answers = {"mod": "Write the mod's figures", "file": "Keep the file's figures"}
            plan.questions.append(Question(ON_CONFLICT, text, answers))
        return values

    def _lacking(self, draft: Draft, cell: Cell, text: str, held: str) -> Problem | None:
        """A letter of a name that this edition cannot show."""
        edition = draft.game.edition(self.edition)
        if not (lacking := edition.lacking(text, held)):
            return None
        cause = f"the {edition.title} release has no letter {names.quoted(lacking[0])}"
        return _not_written(draft.base, cell, cause)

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
            yield _not_written(before.base, cell, cause, before.reading.lines.get(cell))

    def _edition_differences(self, draft: Draft) -> list[str]:
        if draft.mod.edition == self.edition:
            return []
        honoured = {cell: change for cell, change in draft.mod.changes.items() if self.honours(cell, draft.ruleset)}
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


def _not_written(ruleset: Ruleset, cell: Cell, cause: str, line: int | None = None) -> Problem:
    message = f"{ruleset.describe(cell)} cannot be written, because {cause}."
    return Problem("not-written", Severity.ERROR, message, *cell, line)


def _clashes(kind: Kind, held: Any, changes: FieldChange) -> FieldChange:
    return {entry: change for entry, change in changes.items() if part_of(kind, held, entry) not in change}


def _graded(after: Draft, theirs: Draft | None) -> Iterator[Problem]:
    """The problems of the new file. An error that the player's file had already, and no worse, only warns."""
    old = {problem.identity: problem.excess for problem in theirs.problems} if theirs else {}
    for problem in after.problems:
        if problem.severity == Severity.ERROR and problem.excess <= old.get(problem.identity, -1):
            problem = replace(problem, severity=Severity.WARNING, message=f"Already in the file: {problem.message}")
        yield problem
