"""The files that a mod carries, under files/ in its folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from workbench.core import limits
from workbench.core.attachments import is_litter
from workbench.core.errors import NotFound, WorkbenchError
from workbench.mods import files

FOLDER = "files"


def _paths(root: Path) -> Iterator[Path]:
    for path in sorted(root.iterdir()):
        if is_litter(path.name):
            continue
        if path.is_symlink():
            raise WorkbenchError(f"{path} is a link, which a mod cannot carry; put the file itself there.")
        yield from _paths(path) if path.is_dir() else [path] * path.is_file()


def read(root: Path) -> dict[str, bytes]:
    """Every file below a folder, by its path within that."""
    found: dict[str, bytes] = {}
    with files.explained("read", root):
        size = 0
        for path in _paths(root) if root.is_dir() else ():
            limits.check(root, len(found) + 1, limits.ATTACHED_FILES, "files")
            limits.check(root, size := size + path.stat().st_size, limits.ATTACHED_BYTES, limits.BYTES)
            found[path.relative_to(root).as_posix()] = files.read(path, limits.ATTACHED_BYTES)
    return found


def gathered(source: Path, name: str | None = None) -> dict[str, bytes]:
    """A file, or all of a folder, under its own name or another."""
    name = source.resolve().name if name is None else name.replace("\\", "/")
    if not source.is_dir():
        return {name: files.read(source, limits.ATTACHED_BYTES)}
    if not (found := read(source)):
        raise NotFound(f"{source} holds no file.")
    return {f"{name}/{path}".removeprefix("./"): data for path, data in found.items()}


def clashing(home: Path, attached: Mapping[str, bytes], saved: Mapping[str, bytes]) -> dict[str, bytes]:
    """What is on disk of the files that were changed both there and in the mod, by their paths in its folder."""
    return {
        f"{FOLDER}/{name}": theirs
        for name, ours in attached.items()
        if saved.get(name) != ours
        and (theirs := files.read_if_present(home / FOLDER, name, limits.ATTACHED_BYTES)) is not None
        and theirs != ours
        and theirs not in saved.values()
    }


def write(home: Path, attached: Mapping[str, bytes], saved: Mapping[str, bytes]) -> None:
    """Only what differs from the `saved` ones, so that a file which was changed on disk meanwhile stays."""
    for name, data in attached.items():
        if saved.get(name) != data:
            files.write(files.place(home / FOLDER, name), data)


def prune(home: Path, attached: Mapping[str, bytes], saved: Mapping[str, bytes]) -> None:
    """Takes away those that the mod no longer carries, unless they were changed on disk."""
    kept = {name.lower() for name in attached}
    for name, data in saved.items():
        if name.lower() not in kept and files.read_if_present(home / FOLDER, name, limits.ATTACHED_BYTES) == data:
            files.remove_with_folders(home, f"{FOLDER}/{name}")
