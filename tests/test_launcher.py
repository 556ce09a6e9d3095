import importlib.util
from pathlib import Path

import pytest

NEEDS = {"libnothing.so.0": ("nothing0", "nothing-libs", "nothing")}


@pytest.fixture
def launcher(monkeypatch):
    spec = importlib.util.spec_from_file_location("launch", Path(__file__).parents[1] / "packaging" / "launch.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(module.shutil, "which", lambda program: program == "dnf")
    return module


def test_without_rights_it_prints_the_command(launcher, monkeypatch, capsys):
    monkeypatch.setattr(launcher, "as_administrator", lambda: None)
    with pytest.raises(SystemExit, match="2"):
        launcher.install_system_packages(NEEDS)
    assert capsys.readouterr().err.endswith("  sudo dnf install -y nothing-libs\n")


def test_with_rights_it_installs_what_is_missing(launcher, monkeypatch):
    ran = []
    monkeypatch.setattr(launcher, "as_administrator", list)
    monkeypatch.setattr(launcher, "is_present", lambda need: bool(ran))
    monkeypatch.setattr(launcher.subprocess, "run", lambda command, **_: ran.append(command))
    launcher.install_system_packages(NEEDS)
    assert ran == [["dnf", "install", "-y", "nothing-libs"]]
