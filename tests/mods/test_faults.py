"""A fault at every step that touches the disk leaves the old file or the new one, and never costs the original."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

import workbench
from workbench.core.errors import NotFound
from workbench.mods.backup import FOLDER


class Killed(BaseException):
    """After it nothing more reaches the disk, not even a clean-up."""


FAULTS = {
    "killed": (Killed, True),
    "disk full": (lambda: OSError(errno.ENOSPC, "No space left on device"), False),
    "read-only": (lambda: OSError(errno.EROFS, "Read-only file system"), True),
    "locked": (lambda: PermissionError(errno.EACCES, "Permission denied"), False),
}
"""Each with whether it lasts, so that every later step fails too."""


def contents(folder):
    """Without the backup, and what a killed write leaves beside its file."""
    paths = (path for path in folder.rglob("*") if path.is_file() and FOLDER not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.suffix != ".tmp"}


def inject(patch, fault, step):
    make, lasts = FAULTS[fault]
    steps, real_fsync = count(), os.fsync

    def is_due():
        return (now := next(steps)) == step or (lasts and now > step)

    def failing(real):
        def attempt(*arguments, **named):
            if is_due():
                raise make()
            return real(*arguments, **named)

        return attempt

    def half_written(descriptor):
        if is_due():
            os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
            raise make()
        real_fsync(descriptor)

    patch.setattr(os, "fsync", half_written)
    for name in ("replace", "unlink", "mkdir"):
        patch.setattr(Path, name, failing(getattr(Path, name)))
    return lambda: next(steps) > step


@pytest.fixture(params=FAULTS)
def faults(request, monkeypatch, tmp_path):
    """Runs `work` on a fresh copy of the start with a fault at its first step, its second, and so on."""
    monkeypatch.setattr("workbench.mods.files._RENAME_PAUSES", ())

    def each(work):
        old, copy = contents(tmp_path / "start"), tmp_path / "copy"
        work(done := shutil.copytree(tmp_path / "start", tmp_path / "done"))
        new = contents(done)
        for step in count():
            shutil.copytree(tmp_path / "start", copy)
            with monkeypatch.context() as patch, suppress(Killed, workbench.WorkbenchError):
                was_reached = inject(patch, request.param, step)
                work(copy)
            if not was_reached():
                assert step > 2
                return
            left = contents(copy)
            assert [name for name in {*old, *left} if left.get(name) not in (old.get(name), new.get(name))] == []
            yield copy
            shutil.rmtree(copy)

    return each


@pytest.fixture
def start(tmp_path, game):
    """A game with a town list, and a mod that changes both of its files."""
    shutil.copytree(game, (folder := tmp_path / "start") / "game")
    (folder / "game" / "COLONY.TXT").write_bytes(b"old towns")
    (folder / "towns").write_bytes(b"new towns")
    mod = workbench.new(folder / "mod", folder / "game")
    mod.set({"units.17.attack": 20})
    mod.attach(folder / "towns", "COLONY.TXT")
    mod.save()
    return folder


def export(folder):
    workbench.open(folder / "mod").export(folder / "game")


def restore(folder):
    workbench.restore(folder / "game")


def restored(folder):
    with suppress(NotFound):  # an export that had changed nothing yet leaves nothing to restore
        restore(folder)
    return contents(folder / "game")


def test_a_save(start, faults):
    def save(folder):
        (mod := workbench.open(folder / "mod")).rebase(workbench.open("colonization:windows"))
        mod.set({"units.17.attack": 21})
        mod.save()

    for folder in faults(save):
        mod = workbench.open(folder / "mod")
        assert (mod.edition, mod.get("units.17.attack")) in (("dos", 20), ("windows", 21))


def test_a_first_save_can_be_made_again(start, faults):
    def save(folder):
        workbench.open(folder / "mod").save(folder / "other")

    for folder in faults(save):
        if not (folder / "other" / "mod.toml").exists():
            save(folder)
        assert contents(folder / "other") == contents(start / "mod")


@pytest.mark.parametrize("installed_before", [False, True])
def test_an_export(start, faults, installed_before):
    original = contents(start / "game")
    if installed_before:
        (other := workbench.open("colonization:dos")).set({"units.17.attack": 30})
        other.export(start / "game")
    for folder in faults(export):
        assert restored(folder) == original


def test_a_restore(start, faults):
    original = contents(start / "game")
    export(start)
    for folder in faults(restore):
        assert restored(folder) == original


def test_an_export_into_several_folders(tmp_path, design, made_install, faults):
    (tmp_path / "start" / "game").mkdir(parents=True)
    for folder in faults(lambda folder: design.export(folder / "game", install=made_install)):
        assert restored(folder) == {}


def test_a_pack(start, faults):
    workbench.open("colonization").pack(start / "mod.zip")
    for folder in faults(lambda folder: workbench.open(folder / "mod").pack(folder / "mod.zip")):
        assert workbench.open(folder / "mod.zip").get("units.17.attack") in (16, 20)


def test_a_process_that_dies_while_writing_holds_up_no_other(start):
    original = contents(start / "game")
    dying = (
        "import os, pathlib, workbench; real = pathlib.Path.replace\n"
        "pathlib.Path.replace = lambda a, b: os._exit(9) if b == pathlib.Path('game/NAMES.TXT') else real(a, b)\n"
        "workbench.open('mod').export('game')"
    )
    assert subprocess.run([sys.executable, "-c", dying], cwd=start).returncode == 9
    assert (start / "game" / "COLONY.TXT").read_bytes() == b"new towns"
    assert restored(start) == original
