"""The originals kept inside a game folder, and the record of what an export put in their place.

The order of writes is what keeps the original safe: first its copy, then the record, and only then the game's file.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from workbench.core.errors import NotFound, WorkbenchError
from workbench.mods import files
from workbench.mods.encoding import BASE_FOLDER
from workbench.mods.manifest import FILE_NAME
from workbench.mods.registry import game_ids, load_game

FOLDER = "workbench-backup"
SIZE_LIMIT = 256 * 1024 * 1024
_RECORD = "installed.json"
SET_ASIDE = "set-aside"
_FORMAT = 1
_EXPORTS_REMEMBERED = 200


class Entry(NamedTuple):
    """Hashes: of the original (None if there was no file), of what we may have left there, and of earlier exports."""

    original: str | None
    written: list[str]
    earlier: list[str]


def _stays_inside(name: str) -> bool:
    return all(part == PureWindowsPath(part).name and part not in ("", "..") for part in name.split("/"))


def check_folder(folder: Path, create: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise WorkbenchError(f"{folder} is a file; name the folder that it lies in.")
    if not folder.exists() and not create:
        raise NotFound(f"There is no folder {folder}.")
    place = folder.resolve()
    if place.name == FOLDER or (place.name == BASE_FOLDER and (place.parent / FILE_NAME).exists()):
        raise WorkbenchError(f"{folder} holds untouched originals; choose the game's folder.")


class Backup:
    def __init__(self, game_folder: Path) -> None:
        self.game_folder = game_folder
        self.folder = game_folder / FOLDER
        self.mod_name: str | None = None
        self.entries: dict[str, Entry] = {}
        self._read_record()

    def _read_record(self) -> None:
        with suppress(ValueError, KeyError, TypeError, AttributeError):  # a damaged record must not cost the copies
            record = json.loads(files.read_if_present(self.folder, _RECORD, SIZE_LIMIT) or "")
            if record["format"] > _FORMAT:
                raise WorkbenchError(f"{self.folder} was written by a newer Workbench; update this one.")
            self.entries = {
                name: Entry(e["original"], list(e["written"]), list(e["earlier"]))
                for name, e in record["files"].items()
                if _stays_inside(name)
            }
            self.mod_name = str(record["mod"])
        if not self.entries and self.folder.is_dir():
            games = map(load_game, game_ids())
            for name in {name for game in games for target in game.targets for name in target.file_names}:
                if (copy := files.read_if_present(self.folder, name, SIZE_LIMIT)) is not None:
                    self.entries[name] = Entry(files.digest(copy), [], [])

    def _entry(self, name: str) -> Entry | None:
        return next((entry for known, entry in self.entries.items() if known.lower() == name.lower()), None)

    def path(self, name: str) -> Path:
        return files.place(self.game_folder, name)

    def current(self, name: str) -> bytes | None:
        return files.read_if_present(self.game_folder, name, SIZE_LIMIT)

    def original(self, name: str) -> bytes | None:
        """The file as it was before any export."""
        if (entry := self._entry(name)) is None:
            return self.current(name)
        if entry.original is None:
            return None
        for data in (files.read_if_present(self.folder, name, SIZE_LIMIT), self.current(name)):
            if data is not None and files.digest(data) == entry.original:
                return data
        advice = f"move {self.folder} elsewhere, and put a good {name} in the game's folder"
        raise WorkbenchError(f"The kept original of {name} is missing or damaged; {advice}.")

    def changed_by_others(self, name: str) -> bool:
        entry, data = self._entry(name), self.current(name)
        return entry is not None and data is not None and files.digest(data) not in (entry.original, *entry.written)

    def was_exported(self, name: str, data: bytes) -> bool:
        entry = self._entry(name)
        return entry is not None and files.digest(data) in entry.earlier

    def set_aside(self, name: str, data: bytes | None) -> None:
        """Keep a version that is about to be replaced on request."""
        if data is not None:
            files.write(self.folder / SET_ASIDE / f"{Path(name).name}.{files.digest(data)[:8]}", data)

    def adopt(self, name: str) -> None:
        """Make the folder's present file the original."""
        self.set_aside(name, files.read_if_present(self.folder, name, SIZE_LIMIT))
        self._forget(name)

    def install(self, mod_name: str, contents: Mapping[str, bytes]) -> None:
        self.mod_name = self.mod_name or mod_name
        for name, data in contents.items():
            original, current = self.original(name), self.current(name)
            if original is not None and files.read_if_present(self.folder, name, SIZE_LIMIT) != original:
                files.write(files.place(self.folder, name), original)
            written = [files.digest(content) for content in (current, data) if content is not None]
            earlier = entry.earlier if (entry := self._entry(name)) else []
            earlier = list(dict.fromkeys([*earlier, written[-1]]))[-_EXPORTS_REMEMBERED:]
            self._record(name, Entry(None if original is None else files.digest(original), written, earlier))
            files.write(self.path(name), data)
            self.mod_name = mod_name
            self._record(name, self.entries[name]._replace(written=written[-1:]))

    def restore(self, name: str) -> None:
        if (original := self.original(name)) is None:
            files.remove_with_folders(self.game_folder, name)
        else:
            files.write(self.path(name), original)
        self._forget(name)

    def _forget(self, name: str) -> None:
        files.remove_with_folders(self.folder, name)
        self._record(name, None)

    def _record(self, name: str, entry: Entry | None) -> None:
        self.entries = {known: other for known, other in self.entries.items() if known.lower() != name.lower()}
        if entry is not None:
            self.entries[name] = entry
        if self.entries:
            entries = {known: other._asdict() for known, other in self.entries.items()}
            record = {"format": _FORMAT, "mod": self.mod_name or "", "files": entries}
            files.write(self.folder / _RECORD, json.dumps(record, indent=2).encode())
        else:
            files.remove(self.folder / _RECORD)
            with suppress(OSError):  # it stays if anything was set aside
                self.folder.rmdir()


class Spread:
    """Several folders of one mod, each with a backup of its own, as if they were one. A name starts with its folder."""

    def __init__(self, place: Path, folders: Iterable[str]) -> None:
        self._parts = {name: Backup(place / name) for name in folders}
        self.entries = {
            f"{name}/{file}": entry for name, part in self._parts.items() for file, entry in part.entries.items()
        }
        self.mod_name = next((part.mod_name for part in self._parts.values() if part.mod_name), None)

    def _part(self, name: str) -> tuple[Backup, str]:
        folder, _, file = name.partition("/")
        return self._parts[folder], file

    def path(self, name: str) -> Path:
        return Backup.path(*self._part(name))

    def current(self, name: str) -> bytes | None:
        return Backup.current(*self._part(name))

    def original(self, name: str) -> bytes | None:
        return Backup.original(*self._part(name))

    def changed_by_others(self, name: str) -> bool:
        return Backup.changed_by_others(*self._part(name))

    def was_exported(self, name: str, data: bytes) -> bool:
        return Backup.was_exported(*self._part(name), data)

    def set_aside(self, name: str, data: bytes | None) -> None:
        Backup.set_aside(*self._part(name), data)

    def adopt(self, name: str) -> None:
        Backup.adopt(*self._part(name))

    def install(self, mod_name: str, contents: Mapping[str, bytes]) -> None:
        for name, data in contents.items():
            part, file = self._part(name)
            part.install(mod_name, {file: data})

    def restore(self, name: str) -> None:
        Backup.restore(*self._part(name))
