"""An open mod: its present draft, its history, and where it is saved. Views listen to it and never to each other."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.core import limits, names
from workbench.core.draft import Draft
from workbench.core.errors import BadValue, Conflict, WorkbenchError
from workbench.core.expectations import Expectation
from workbench.core.letters import Letters
from workbench.core.mod import About, Mod
from workbench.core.problems import Cell, Fix, Identity, Key, Problem
from workbench.mods import attached, files, folder
from workbench.mods.history import History
from workbench.mods.manifest import FILE_NAME
from workbench.mods.turns import turn_to_write


class ChangedOnDisk(Conflict):
    """A save would cost someone else's work."""


class Saved(NamedTuple):
    """The mod as it was last read or written, and the bytes of its mod.toml then."""

    mod: Mod
    data: bytes | None = None


class Document:
    """`origin` is the game folder that it was opened from, if it was."""

    def __init__(
        self, draft: Draft, home: Path | None = None, data: bytes | None = None, origin: Path | None = None
    ) -> None:
        self.draft = draft
        self.home = home
        self.origin = origin
        self.saved = Saved(draft.mod, data)
        self.history = History("Opened", draft.mod)
        self.typing = False
        self._checked: Sequence[Problem] | None = None
        self.listeners: list[Callable[[], None]] = []

    @property
    def modified(self) -> bool:
        return self.draft.mod != self.saved.mod

    @property
    def known_problems(self) -> Sequence[Problem]:
        """While a figure is being typed, those of the last check, so that a keystroke need not wait for the next."""
        return self._checked if self.typing and self._checked is not None else self.check()

    def check(self) -> Sequence[Problem]:
        self._checked = self.draft.problems
        return self._checked

    def _announce(self, *, typing: bool = False) -> None:
        self.typing = typing
        for listener in list(self.listeners):
            listener()

    def apply(self, label: str, draft: Draft, run: Hashable = None) -> None:
        """Make an edit: one undo step, or none if it changes nothing."""
        if draft.mod != self.draft.mod:
            self.history.record(label, draft.mod, run)
            self.draft = draft
            self._announce(typing=run is not None)

    def set(self, values: Mapping[Cell, object], *, typing: bool = False) -> None:
        """While `typing`, further values for the same cells join the same undo step."""
        draft = self.draft.with_values(values)
        first = next(iter(values), None)
        if first and len(values) == 1:
            label = f"{draft.ruleset.describe(first)} = {draft.ruleset.text(first)}"
        else:
            label = f"Set {len(values)} fields"
        self.apply(label, draft, tuple(values) if typing else None)

    def type(self, cell: Cell, given: object) -> None:
        """A keystroke. If it is refused, so are those before it: a refused 2.5 must not leave a 2 behind."""
        try:
            self.set({cell: given}, typing=True)
        except BadValue:
            self.cancel_typing(cell)
            raise

    def cancel_typing(self, cell: Cell) -> None:
        if self.history.run == (cell,):
            self.apply("", self.draft.with_mod(self.history.steps[-2].mod), (cell,))

    def revert(self, cells: Iterable[Cell]) -> None:
        changed = [cell for cell in cells if cell in self.draft.mod.changes]
        what = self.draft.ruleset.describe(changed[0]) if len(changed) == 1 else names.counted(len(changed), "field")
        self.apply(f"Revert {what}", self.draft.reverted(changed))

    def add_row(self, table: str, name: str) -> Key:
        key = self.draft.free_key(table, name)
        self.apply(f"Add {name}", self.draft.game.family.added(self.draft.with_row(table, key, name), table, key))
        return key

    def clone_row(self, table: str, key: Key, into: Key | None = None, name: str | None = None) -> Key:
        """Into the first spare row, or a new one of an open table, unless another is given."""
        if into is None and self.draft.ruleset[table].spec.open:
            name = self.draft.clone_name(table, key) if name is None else name
            draft = self.draft.with_row(table, into := self.draft.free_key(table, name), name)
            cloned = draft.game.family.cloned(draft.with_clone(table, key, into, name), table, into, key)
            self.apply(f"Clone {draft.ruleset[table].label(key)}", cloned)
            return into
        spare = [one for one in self.draft.spare_rows(table) if one != key]
        if into is None and not spare:
            raise BadValue(f"No row of {table} is plainly spare; name the one to overwrite.")
        into = spare[0] if into is None else into
        self.apply(f"Clone {self.draft.ruleset[table].label(key)}", self.draft.with_clone(table, key, into, name))
        return into

    def use_edition(self, wanted: str) -> None:
        edition = self.draft.game.edition(wanted)
        self.apply(f"Use the {edition.title} edition", self.draft.with_edition(edition.id))

    def remove_row(self, table: str, key: Key) -> None:
        draft = self.draft.game.family.leaving(self.draft, table, key).without_row(table, key)
        others = len(self.draft.mod.added) - len(draft.mod.added) - 1
        along = f" and its {names.counted(others, 'row')}" * bool(others)
        self.apply(f"Remove {self.draft.ruleset[table].label(key)}{along}", draft)

    def describe(self, about: About) -> None:
        self.apply("Describe the mod", self.draft.with_about(about))

    def map_letters(self, letters: Letters) -> None:
        self.apply("Change the letter map", self.draft.with_letters(letters))

    def expect(self, expected: Expectation) -> None:
        self.apply(f"Pin {expected.name}", self.draft.with_expectation(expected.name, expected))

    def drop_expectation(self, name: str) -> None:
        self.apply(f"Remove the test {name}", self.draft.with_expectation(name, None))

    def attach(self, contents: Mapping[str, bytes]) -> None:
        """Each takes the place of one of its name in any letter case."""
        fresh = {name.lower() for name in contents}
        kept = {name: data for name, data in self.draft.mod.attached.items() if name.lower() not in fresh}
        self.apply(f"Attach {names.some(contents, 2)}", self.draft.with_attached({**kept, **contents}))

    def detach(self, paths: Collection[str]) -> None:
        kept = {name: data for name, data in self.draft.mod.attached.items() if name not in paths}
        self.apply(f"Take out {names.counted(len(paths), 'file')}", self.draft.with_attached(kept))

    def fix(self, fix: Fix) -> None:
        self.apply(fix.label, self.draft.fixed(fix))

    def repair_all(self) -> None:
        self.apply("Make the evident repairs", self.draft.with_evident_repairs())

    def repair_line(self, number: int, text: str) -> None:
        self.apply(f"Edit line {number}", self.draft.with_line(number, text))

    def drop_repairs(self) -> None:
        self.apply("Drop the repairs", self.draft.with_repairs([]))

    def waive(self, identities: Iterable[Identity], reason: str | None) -> None:
        self.apply(
            "Withdraw a waiver" if reason is None else "Waive a problem", self.draft.with_waivers(identities, reason)
        )

    def go_to(self, position: int) -> None:
        self.draft = self.draft.with_mod(self.history.go_to(position))
        self._announce()

    def undo(self) -> None:
        self.go_to(self.history.position - 1)

    def redo(self) -> None:
        self.go_to(self.history.position + 1)

    def changed_on_disk(self) -> bytes | None:
        """The bytes of mod.toml, if someone else has written it since we did."""
        data = folder.read_bytes(self.home) if self.home else None
        return data if data != self.saved.data else None

    def reload(self) -> None:
        """Take up the mod on disk, as a step that can be undone."""
        if self.home is None or (data := folder.read_bytes(self.home)) is None:
            raise WorkbenchError(f"There is no {FILE_NAME} to reload.")
        draft = folder.load(self.home, data)
        if draft.game is not self.draft.game:
            raise WorkbenchError(f"The mod in {self.home} is now of another game; close it and open it again.")
        self.saved = Saved(draft.mod, data)
        self.history.record("Reloaded from disk", draft.mod)
        self.draft = draft
        self._announce()

    def save(self, *, overwrite: bool = False) -> None:
        if self.home is None:
            raise WorkbenchError("This is not a mod folder yet; give it a folder to be saved in.")
        text = self.text(self.draft)
        with turn_to_write():
            for name, theirs in self._others_work(self.home).items():
                if not overwrite:
                    raise ChangedOnDisk(
                        f"{self.home / name} was changed by someone else since it was opened, and was left alone."
                    )
                files.write(self.home / f"{Path(name).name}.{files.digest(theirs)[:8]}.bak", theirs)
            data = folder.save(self.home, self.draft, text, self.saved.mod.attached)
        self._note_saved(self.home, self.draft, data)

    def _others_work(self, home: Path) -> dict[str, bytes]:
        """The files that a save would write over, though someone else has changed them."""
        theirs = self.changed_on_disk()
        clashing = attached.clashing(home, self.draft.mod.attached, self.saved.mod.attached)
        return clashing if theirs is None else {FILE_NAME: theirs, **clashing}

    def save_as(self, home: Path, name: str | None = None) -> None:
        """Save into a folder that holds no mod, under a new `name` if one is given."""
        if self.home and home.resolve() == self.home.resolve():
            raise WorkbenchError(f"{home} holds this mod already; choose another folder.")
        draft = self.draft.with_about(self.draft.mod.about._replace(name=name)) if name else self.draft
        text = self.text(draft)
        with turn_to_write():
            folder.check_vacant(home, draft)
            data = folder.save(home, draft, text, {})
        self._note_saved(home, draft, data)

    def text(self, draft: Draft) -> str:
        """Of mod.toml for this draft, with the comments of the one that was saved."""
        from workbench.mods.rendering import render  # tomlkit is needed only from here on

        text = render(draft, folder.text_of(self.saved.data) if self.saved.data else None, self.saved.mod.file)
        limits.check(FILE_NAME, len(text.encode()), limits.MOD_BYTES, limits.BYTES)  # it would not open again
        return text

    def take_up_files(self) -> None:
        """Follow what was done to the attached files on disk, but for those that were changed here too."""
        known, ours = self.saved.mod.attached, self.draft.mod.attached
        if self.home and (theirs := attached.read(self.home / attached.FOLDER)) != known:
            sides = {name: ours if ours.get(name) != known.get(name) else theirs for name in {**ours, **theirs}}
            draft = self.draft.with_attached({name: side[name] for name, side in sides.items() if name in side})
            self.saved = self.saved._replace(mod=replace(self.saved.mod, attached=theirs))
            self.apply("Take up the files on disk", draft)

    def _note_saved(self, home: Path, draft: Draft, data: bytes) -> None:
        self.home, self.saved = home, Saved(draft.mod, data)
        self.apply(f"Name the mod {draft.mod.about.name}", draft)
        self.history.end_run()
        self._announce()
