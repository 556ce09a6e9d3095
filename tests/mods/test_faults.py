"""A fault at every step that touches the disk leaves the old state or the new one, and never costs the original."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

import workbench
from workbench.core.errors import NotFound


class Killed(BaseException):
    """After it nothing more reaches the disk, not even a clean-up."""


FAULTS = {
    "killed": Killed,
    "disk full": lambda: OSError(errno.ENOSPC, "No space left on device"),
    "locked": lambda: PermissionError(errno.EACCES, "Permission denied"),
}


@pytest.fixture(params=FAULTS)
def faults(request, monkeypatch, tmp_path):
    """Runs `work` on a fresh copy of everything with a fault from its first step on, its second, and so on."""
    monkeypatch.setattr("workbench.mods.files._RENAME_PAUSES", ())

    def each(work):
        for step in count():
            copy = shutil.copytree(tmp_path / "start", tmp_path / f"copy-{step}")
            steps = count()

            def failing(real, steps=steps, step=step):
                def attempt(*arguments, **named):
                    if next(steps) >= step:
                        raise FAULTS[request.param]()
                    return real(*arguments, **named)

                return attempt

            with monkeypatch.context() as patch:
                for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink"), (Path, "mkdir")):
                    patch.setattr(owner, name, failing(getattr(owner, name)))
                try:
                    work(copy)
                except (Killed, workbench.WorkbenchError):
                    pass
                else:
                    assert step > 2
                    return
            yield copy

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


def check_game(folder, names_txt):
    assert workbench.open(folder / "game").get("units.17.attack") in (16, 20)
    assert (folder / "game" / "COLONY.TXT").read_bytes() in (b"old towns", b"new towns")
    with suppress(NotFound):  # an export that had changed nothing yet leaves nothing to restore
        workbench.restore(folder / "game")
    assert [(folder / "game" / name).read_bytes() for name in ("NAMES.TXT", "COLONY.TXT")] == [names_txt, b"old towns"]


def test_a_save(start, faults):
    def save(folder):
        (mod := workbench.open(folder / "mod")).rebase(workbench.open("colonization:windows"))
        mod.set({"units.17.attack": 21})
        mod.save()

    for folder in faults(save):
        mod = workbench.open(folder / "mod")
        assert (mod.edition, mod.get("units.17.attack")) in (("dos", 20), ("windows", 21))


def test_an_export(start, faults, names_txt):
    for folder in faults(export):
        check_game(folder, names_txt)


def test_a_restore(start, faults, names_txt):
    export(start)
    for folder in faults(lambda folder: workbench.restore(folder / "game")):
        check_game(folder, names_txt)


def test_a_pack(start, faults):
    workbench.open("colonization").pack(start / "mod.zip")
    for folder in faults(lambda folder: workbench.open(folder / "mod").pack(folder / "mod.zip")):
        assert workbench.open(folder / "mod.zip").get("units.17.attack") in (16, 20)
