"""What is not the mod itself: unsaved work, recent mods and game folders. Losing it loses no saved mod or backup."""

import json
import os
import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import sqlite_utils

from workbench.core.draft import Draft
from workbench.core.errors import WorkbenchError
from workbench.core.game import GameFile
from workbench.core.mod import About, Mod
from workbench.mods import files, folder
from workbench.mods.decoding import Decoder
from workbench.mods.document import Document
from workbench.mods.encoding import mod_data
from workbench.mods.manifest import manifest_of, read_manifest
from workbench.mods.registry import load_game
from workbench.mods.sources import UNTITLED

P = ParamSpec("P")
T = TypeVar("T")
_MOST_RECENT = 8
_SCHEMA = """
create table if not exists unsaved (
    id text primary key, name text, at real, mod text, home text, origin text, saved blob, base_name text
);
create table if not exists unsaved_files (id text, name text, data blob, primary key (id, name));
create table if not exists places (kind text, path text, at real, primary key (kind, path));
"""


class Unsaved(NamedTuple):
    id: str
    name: str
    at: float


def _guarded(method: Callable[Concatenate["Store", P], T]) -> Callable[Concatenate["Store", P], T]:
    """A damaged database is moved aside and begun afresh; one that is merely busy or full is reported."""

    @wraps(method)
    def run(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with files.explained("use", store.path):
            try:
                try:
                    return method(store, *args, **kwargs)
                except sqlite3.DatabaseError as error:
                    if isinstance(error, sqlite3.OperationalError):
                        raise
                    store.close()
                    store.path.replace(store.path.with_suffix(f".damaged-{os.getpid()}"))
                    return method(store, *args, **kwargs)
            except sqlite3.Error as error:
                raise WorkbenchError(f"Could not use {store.path}: {error}.") from error

    return run


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite_utils.Database | None = None

    @property
    def _db(self) -> sqlite_utils.Database:
        if self._database is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite_utils.Database(sqlite3.connect(self.path, timeout=1))
            # With a write-ahead log a commit need not wait for the disk, so it cannot stall a keystroke.
            self._database.enable_wal()
            self._database.execute("pragma synchronous = normal")
            self._database.executescript(_SCHEMA)
        return self._database

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    @_guarded
    def keep(self, work_id: str, document: Document) -> None:
        file = document.draft.mod.file
        if file and not self._db.table("unsaved_files").count_where("id = ?", [work_id]):
            contents = {file.name: file.data, **file.companions}
            self._db.table("unsaved_files").insert_all(
                {"id": work_id, "name": name, "data": data} for name, data in contents.items()
            )
        row = {
            "id": work_id,
            "name": document.draft.mod.about.name,
            "at": time.time(),
            "mod": json.dumps(mod_data(document.draft)),
            "home": document.home and str(document.home.resolve()),
            "origin": document.origin and str(document.origin),
            "saved": document.saved.data,
            "base_name": file and file.name,
        }
        self._db.table("unsaved").insert(row, replace=True)

    @_guarded
    def discard(self, work_id: str) -> None:
        for table in ("unsaved", "unsaved_files"):
            with self._db.conn:
                self._db.table(table).delete_where("id = ?", [work_id])

    @_guarded
    def unsaved(self) -> list[Unsaved]:
        return [
            Unsaved(**row) for row in self._db.table("unsaved").rows_where(select="id, name, at", order_by="at desc")
        ]

    @_guarded
    def recover(self, work_id: str) -> Document:
        """The work as it was, one undo step away from what had been saved."""
        row = self._db.table("unsaved").get(work_id)
        contents = {
            file["name"]: file["data"] for file in self._db.table("unsaved_files").rows_where("id = ?", [work_id])
        }
        file = GameFile(row["base_name"], contents.pop(row["base_name"]), contents) if row["base_name"] else None
        manifest = manifest_of(json.loads(row["mod"]))
        game = load_game(manifest.game)
        work = Decoder(game, manifest, file, row["name"]).draft
        if row["saved"]:
            start = Decoder(game, read_manifest(folder.text_of(row["saved"])), file, row["name"]).draft
        else:
            start = Draft(game, Mod(About(UNTITLED), work.mod.edition, file))
        home, origin = (row[key] and Path(row[key]) for key in ("home", "origin"))
        document = Document(start, home, row["saved"], origin)
        document.apply("Recovered work", work.with_mod(replace(work.mod, strays=start.mod.strays)))
        return document

    @_guarded
    def remember(self, kind: str, path: Path) -> None:
        self._db.table("places").insert({"kind": kind, "path": str(path.resolve()), "at": time.time()}, replace=True)

    @_guarded
    def recent(self, kind: str) -> list[Path]:
        """The latest first, and only those that are still there."""
        rows = self._db.table("places").rows_where("kind = ?", [kind], order_by="at desc", limit=_MOST_RECENT)
        return [path for row in rows if (path := Path(row["path"])).exists()]
