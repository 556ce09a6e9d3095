"""Plans an export into a game folder, and carries it out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from workbench.core import limits, names
from workbench.core.draft import Draft
from workbench.core.errors import BadValue, Conflict, NotFound, WorkbenchError
from workbench.core.expectations import FAILED
from workbench.core.plan import FILE, IF_CHANGED, INSTALL, RULES, Plan, Request, Target
from workbench.mods import files
from workbench.mods.backup import FOLDER, Backup, Spread, check_folder
from workbench.mods.manifest import FILE_NAME
from workbench.mods.questions import Undecided, answer_to, changed_question, choices
from workbench.mods.sources import lacking
from workbench.mods.turns import turn_to_write


class Export:
    """What exporting would do, worked out without writing. A dry run and the real one show this same plan."""

    def __init__(
        self,
        draft: Draft,
        folder: Path,
        *,
        target: str | None = None,
        create: bool = False,
        answers: Mapping[str, str] | None = None,
    ) -> None:
        self.draft, self._answers = draft, dict(answers or {})
        if FILE in self._answers:
            self._answers[FILE] = self._answers[FILE].upper()
        with files.explained("use", folder):
            for reader in draft.game.readers:
                if found := files.find(folder, reader.file_name):
                    limits.check(found, found.stat().st_size, reader.size_limit, limits.BYTES)
            self.target = draft.game.target(target) if target else _target_for(draft, folder, create)
            self._own_folders = self.target.own_folders(draft.mod.about.name)
            subfolder = self.target.subfolder(draft)
            check_folder(folder, create or subfolder is not None)
            self.folder = folder / subfolder if subfolder else folder
            check_folder(self.folder, create=True)
            self.place = folder
            for own in (folder / name for name in self._own_folders if files.find(folder / name, FILE_NAME)):
                raise WorkbenchError(f"{own} is a Workbench mod; export to {self.target.title}'s folder of mods.")
            if not self.target.reads_install and (given := self._answers.keys() & {RULES, INSTALL}):
                raise BadValue(f"The target here is {self.target.title}, which takes no --{min(given)}.")
            if FILE in self._answers and subfolder is not None:
                raise BadValue(f"The target here is {self.target.title}, which takes no --{FILE}.")
            self._backup = backup = self._open_backup()
            if isinstance(backup, Backup) and subfolder is None and not create and not _holds(backup, self.target):
                raise _lacks(folder, [self.target])
            below = f"{self._own_folders[-1]}/" if len(self._own_folders) > 1 else ""
            self._attached = {below + name: data for name, data in draft.mod.attached.items()}
            written = [*dict.fromkeys((*self.target.file_names, *backup.entries))]
            self._seen = {name: backup.current(name) for name in written}
            self._changed = [name for name in written if backup.changed_by_others(name)]
            self.plan = self._plan()
            for name in self.plan.files or self.target.file_names[:1]:
                files.check_writable(backup.path(name))

    def _open_backup(self) -> Backup | Spread:
        return Spread(self.place, self._own_folders) if len(self._own_folders) > 1 else Backup(self.folder)

    def _plan(self) -> Plan:
        original, questions = self._backup.original, []
        if self._changed:
            questions.append(
                changed_question(
                    self._changed, adopt="Take it as the new original", overwrite="Overwrite it, and set a copy aside"
                )
            )
            if (answer := answer_to(questions[0], self._answers)) is None:
                return Plan(questions=questions)
            if answer == "adopt":
                original = self._adopted
        plan = self.target.plan(Request(self.draft, original, self._answers, self._backup.was_exported, self.place))
        plan.questions[:0] = questions
        told = {problem.identity for problem in plan.problems}
        plan.problems += [one for one in self.draft.problems if one.code == FAILED and one.identity not in told]
        if plan.files:
            self._add_attached(plan)
        for question in plan.questions:
            answer_to(question, self._answers)
        if self._backup.mod_name and original == self._backup.original:
            plan.notes.append(
                f"This replaces the installed mod {names.quoted(self._backup.mod_name)}, "
                "starting again from the original."
            )
        if any(original(name) is not None for name in self.target.file_names):
            plan.notes.append(f"Export keeps the original in {self.folder / FOLDER}, and Restore puts it back.")
        return plan

    def _add_attached(self, plan: Plan) -> None:
        """They go before the target's own files, whose last may mark the export as whole."""
        own = {name.lower() for name in plan.files}
        for name in self._attached:
            if name.lower() in own:
                raise WorkbenchError(f"The mod carries {name}, which the export itself writes; take it out of the mod.")
            replacing = self._backup.original(name) is not None
            plan.edits.append(
                f"The file {name} " + ("replaces the game's, which is kept." if replacing else "is added.")
            )
        plan.files = self._attached | plan.files
        plan.notes += [f"{name}, of the last export, is taken back." for name in self._left_over(plan)]

    def _left_over(self, plan: Plan) -> list[str]:
        """The rules of the game's other languages stay as they are."""
        kept = {
            name.lower()
            for name in (*plan.files, *(one for target in self.draft.game.targets for one in target.file_names))
        }
        return [name for name in self._backup.entries if name.lower() not in kept]

    def _adopted(self, name: str) -> bytes | None:
        return self._backup.current(name) if name in self._changed else self._backup.original(name)

    @property
    def obstacle(self) -> Conflict | None:
        """Why the plan cannot be carried out as it stands."""
        for question in self.plan.questions:
            if question.option not in self._answers and question.default is None:
                return Undecided(question)
        if errors := self.plan.errors:
            return Conflict(f"{names.counted(len(errors), 'error')} must be fixed or waived first. {errors[0].message}")
        return None

    def defaults_taken(self) -> list[str]:
        """A sentence for each choice that was made for the modder."""
        passed = (one for one in self.plan.questions if one.default and one.option not in self._answers)
        return [f"{question.text} You can also choose {choices(question)}." for question in passed]

    def paths(self) -> list[Path]:
        return [self._backup.path(name) for name in self.plan.files]

    def carry_out(self) -> None:
        if obstacle := self.obstacle:
            raise obstacle
        with turn_to_write(), files.explained("use", self.folder):
            self._write(self._open_backup())

    def _write(self, backup: Backup | Spread) -> None:
        for name, seen in self._seen.items():
            if backup.current(name) != seen:
                raise Conflict(f"{backup.path(name)} changed after the plan was made; plan the export again.")
        for name in self._changed:
            # A file put in place of one that an export made from nothing is the only original there is.
            if self._answers[IF_CHANGED] == "adopt" or backup.original(name) is None:
                backup.adopt(name)
            else:
                backup.set_aside(name, self._seen[name])
        backup.install(self.draft.mod.about.name, self.plan.files)
        for name in self._left_over(self.plan):
            backup.restore(name)


def _holds(backup: Backup, target: Target) -> bool:
    return any(backup.current(name) is not None or backup.original(name) is not None for name in target.file_names)


def _lacks(folder: Path, targets: Sequence[Target]) -> NotFound:
    wanted = list(dict.fromkeys(name for target in targets for name in target.file_names))
    can_create = any(target.can_create for target in targets)
    return lacking(folder, wanted, "; choose the game's folder" + ", or ask to create the file" * can_create)


def _target_for(draft: Draft, folder: Path, create: bool) -> Target:
    """What the folder holds decides, and among several, the mod's own edition."""
    if not draft.game.targets:
        raise WorkbenchError(f"There is nowhere to export a mod of {draft.game.title} to.")
    patching = [target for target in draft.game.targets if target.subfolder(draft) is None]
    backup = Backup(folder)
    own_first = sorted(draft.game.targets, key=lambda target: target.edition != draft.mod.edition)
    if held := [one for one in own_first if (_holds(backup, one) if one in patching else one.suits(folder))]:
        return next((one for one in held if len(held) == 1 or one.fits(draft, backup.original)), held[0])
    check_folder(folder, create)
    if not create or not patching:
        raise _lacks(folder, patching or draft.game.targets)
    return next((one for one in own_first if one in patching and one.fits(draft, backup.original)), patching[0])


def usual_folders(draft: Draft) -> list[Path]:
    """Where the game's mods go on this machine."""
    return [folder for target in draft.game.targets if (folder := target.usual_folder())]


def stale_target(draft: Draft, folder: Path) -> Target | None:
    """The target whose export of this mod into the folder is older than the game's last patch, if there is one."""
    with files.explained("use", folder):
        return next((target for target in draft.game.targets if target.is_stale(draft, folder)), None)
