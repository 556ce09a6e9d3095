"""Reading and writing files safely, with Windows in mind: any letter case, locks and read-only flags."""

import hashlib
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.core import limits
from workbench.core.errors import WorkbenchError

_RENAME_PAUSES = (0.05, 0.1, 0.3)
"""A virus scanner or an indexer often holds a file for a moment on Windows."""


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    """Turn the system's refusal into a sentence."""
    try:
        yield
    except OSError as error:
        hint = " (is it read-only, or open in another program?)" if isinstance(error, PermissionError) else ""
        raise WorkbenchError(f"Could not {action} {path}: {(error.strerror or str(error)).lower()}{hint}.") from error


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _folder_of(folder: Path, name: str) -> Path:
    for part in name.split("/")[:-1]:
        others = () if (folder / part).is_dir() else folder.glob("*/")
        folder = next((path for path in others if path.name.lower() == part.lower()), folder / part)
    return folder


def place(folder: Path, name: str) -> Path:
    """Where the file is, or would go among the folders that are there."""
    return find(folder, name) or _folder_of(folder, name) / name.rpartition("/")[2]


def remove_with_folders(folder: Path, name: str) -> None:
    """And those of its folders below `folder` that are then empty."""
    remove(path := place(folder, name))
    with suppress(OSError):
        for parent in path.parents[: name.count("/")]:
            parent.rmdir()


def find(folder: Path, name: str) -> Path | None:
    """The file of that name in any letter case. The name may start with folders, each followed by a slash."""
    folder, name = _folder_of(folder, name), name.rpartition("/")[2]
    if not folder.is_dir():
        return None
    with explained("list", folder):
        matches = [path for path in folder.iterdir() if path.name.lower() == name.lower() and path.is_file()]
    if len(matches) > 1:
        spellings = " and ".join(sorted(path.name for path in matches))
        raise WorkbenchError(f"{folder} holds both {spellings}; remove the one that is not in use.")
    return matches[0] if matches else None


def holds_any(folder: Path, names: Iterable[str]) -> bool:
    with suppress(WorkbenchError, OSError):
        return any(find(folder, name) for name in names)
    return False


def read(path: Path, limit: int) -> bytes:
    with explained("read", path):
        return limits.read_within(path, limit)


def read_if_present(folder: Path, name: str, limit: int) -> bytes | None:
    path = find(folder, name)
    return read(path, limit) if path else None


def check_writable(path: Path) -> None:
    """Renaming over a read-only file fails on Windows and succeeds elsewhere; refuse it everywhere."""
    if blocker := next((parent for parent in path.parents if parent.is_file()), None):
        raise WorkbenchError(f"{blocker} is a file, so {path.name} cannot go into it.")
    if path.is_dir():
        raise WorkbenchError(f"{path} is a folder, where a file has to go.")
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise WorkbenchError(f"{path} is read-only; clear that in the file's properties and try again.")


def write(path: Path, data: bytes) -> None:
    """Write beside, flush, rename and read back: a failure at any point leaves the old file or the new one, whole."""
    beside = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with explained("write", path):
        check_writable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with beside.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                with suppress(OSError):  # some file systems have no permissions to copy
                    beside.chmod(stat.S_IMODE(path.stat().st_mode))
            _rename(beside, path)
        finally:
            beside.unlink(missing_ok=True)
        if path.read_bytes() != data:
            raise WorkbenchError(f"{path} does not read back as it was written; check the disk.")


def _rename(source: Path, target: Path) -> None:
    for pause in _RENAME_PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def remove(path: Path) -> None:
    with explained("remove", path):
        path.unlink(missing_ok=True)
