"""Plans an export into a game folder, carries it out, and takes it back."""

from collections.abc import Mapping
from pathlib import Path

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.errors import BadValue, Conflict, NotFound, WorkbenchError
from workbench.core.plan import Plan, Question, Request, Target
from workbench.mods import files
from workbench.mods.backup import FOLDER, SET_ASIDE, Backup
from workbench.mods.encoding import BASE_FOLDER
from workbench.mods.manifest import FILE_NAME
from workbench.mods.sources import lacking

IF_CHANGED = "if_changed"


class Undecided(Conflict):
    """A question that has to be answered first."""

    def __init__(self, question: Question) -> None:
        flag = "--" + question.option.replace("_", "-")
        choices = [f"{flag} {answer} ({label[0].lower()}{label[1:]})" for answer, label in question.answers.items()]
        super().__init__(f"{question.text} Choose {names.listed(choices, 'or')}.")
        self.question = question


def _changed_question(changed: list[str], **answers: str) -> Question:
    return Question(IF_CHANGED, f"{names.listed(changed)} was changed by someone else since the last export.", answers)


def _answer(question: Question, answers: Mapping[str, str]) -> str | None:
    answer = answers.get(question.option)
    if answer is not None and answer not in question.answers:
        raise BadValue(f"{question.option} is {names.listed(question.answers, 'or')}, not {names.quoted(answer)}.")
    return answer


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
        self.draft, self.folder, self._answers = draft, folder, dict(answers or {})
        with files.explained("use", folder):
            _check_folder(folder, create)
            self._backup = backup = Backup(folder)
            self.target = self._choose_target(target, create)
            name = self.target.file_name
            files.check_writable(backup.path(name))
            self._seen = backup.current(name)
            self._changed = backup.changed_by_others(name)
            self.plan = self._plan()

    def _choose_target(self, wanted: str | None, create: bool) -> Target:
        game = self.draft.game
        candidates = [game.target(wanted)] if wanted else list(game.targets)
        if not candidates:
            raise WorkbenchError(f"There is nowhere to export a mod of {game.title} to.")
        for target in candidates:
            if (
                self._backup.current(target.file_name) is not None
                or self._backup.original(target.file_name) is not None
            ):
                return target
        if create:
            return candidates[0]
        raise lacking(
            self.folder,
            [target.file_name for target in candidates],
            "; choose the game's folder, or ask to create the file",
        )

    def _plan(self) -> Plan:
        original, questions = self._backup.original, []
        if self._changed:
            questions.append(
                _changed_question(
                    [self.target.file_name],
                    adopt="Take it as the new original",
                    overwrite="Overwrite it, and set a copy aside",
                )
            )
            if (answer := _answer(questions[0], self._answers)) is None:
                return Plan(questions=questions)
            if answer == "adopt":
                original = self._backup.current
        plan = self.target.plan(Request(self.draft, original, self._answers, self._backup.was_exported))
        plan.questions[:0] = questions
        for question in plan.questions:
            _answer(question, self._answers)
        if self._backup.mod_name and original == self._backup.original:
            plan.notes.append(
                f"This replaces the installed mod {names.quoted(self._backup.mod_name)}, "
                "starting again from the original."
            )
        if original(self.target.file_name) is not None:
            plan.notes.append(f"Export keeps the original in {self.folder / FOLDER}, and Restore puts it back.")
        return plan

    @property
    def obstacle(self) -> Conflict | None:
        """Why the plan cannot be carried out as it stands."""
        for question in self.plan.questions:
            if question.option not in self._answers:
                return Undecided(question)
        if errors := self.plan.errors:
            return Conflict(f"{names.counted(len(errors), 'error')} must be fixed or waived first. {errors[0].message}")
        return None

    def paths(self) -> list[Path]:
        return [self._backup.path(name) for name in self.plan.files]

    def carry_out(self) -> None:
        if obstacle := self.obstacle:
            raise obstacle
        name, backup = self.target.file_name, Backup(self.folder)
        if backup.current(name) != self._seen:
            raise Conflict(f"{backup.path(name)} changed after the plan was made; plan the export again.")
        # A file put in place of one that an export made from nothing is the only original there is.
        if self._changed and (self._answers[IF_CHANGED] == "adopt" or backup.original(name) is None):
            backup.adopt(name)
        elif self._changed:
            backup.set_aside(name, self._seen)
        backup.install(self.draft.mod.about.name, self.plan.files)


def _check_folder(folder: Path, create: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise WorkbenchError(f"{folder} is a file; name the folder that it lies in.")
    if not folder.exists() and not create:
        raise NotFound(f"There is no folder {folder}.")
    place = folder.resolve()
    if place.name == FOLDER or (place.name == BASE_FOLDER and (place.parent / FILE_NAME).exists()):
        raise WorkbenchError(f"{folder} holds untouched originals; choose the game's folder.")


def has_backup(folder: Path) -> bool:
    try:
        return bool(Backup(folder).entries)
    except (WorkbenchError, OSError):
        return False


def restore(folder: Path, answers: Mapping[str, str], *, dry_run: bool = False) -> list[str]:
    """Put the originals back. Returns a sentence for each file."""
    with files.explained("use", folder):
        _check_folder(folder, create=False)
        backup = Backup(folder)
        if not backup.entries:
            raise NotFound(f"There is nothing to restore in {folder}: no export has left an original there.")
        changed = [name for name in backup.entries if backup.changed_by_others(name)]
        question = changed and _changed_question(
            changed, overwrite="Restore, and set this version aside", adopt="Keep it as the new original"
        )
        if question and _answer(question, answers) is None:
            raise Undecided(question)
        done, aside = [], [f"The other version is in {backup.folder / SET_ASIDE}."]
        for name in list(backup.entries):
            if name in changed and (answers[IF_CHANGED] == "adopt" or backup.original(name) is None):
                done.append(f"{backup.path(name)} stays as it is, and counts as the original.")
                done += aside if backup.entries[name].original else []
                if not dry_run:
                    backup.adopt(name)
                continue
            files.check_writable(backup.path(name))
            created = backup.original(name) is None
            done.append(
                f"{backup.path(name)} " + ("is removed: an export made it." if created else "is the original again.")
            )
            done += aside if name in changed else []
            if not dry_run:
                backup.set_aside(name, backup.current(name) if name in changed else None)
                backup.restore(name)
        return done
