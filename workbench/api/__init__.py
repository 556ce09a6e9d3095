"""The public API. Import these names from `workbench`."""

from pathlib import Path

from workbench.api.mod import Calculation, ExportPlan, Mod
from workbench.api.tools import Answer, Source
from workbench.core.compare import Difference
from workbench.core.errors import Conflict, WorkbenchError
from workbench.core.expectations import Verdict
from workbench.core.mentions import Mention
from workbench.core.plan import IF_CHANGED
from workbench.core.problems import Problem
from workbench.core.rebasing import Clash, Combination
from workbench.core.views.matchups import Matrix
from workbench.core.views.moved import Move
from workbench.core.views.scatter import Point
from workbench.core.views.seek import Goal
from workbench.core.views.sweep import Sweep
from workbench.core.views.tree import Node
from workbench.mods import installs, restoring, sources
from workbench.mods.installs import GameFolder, Installed
from workbench.mods.registry import game_ids

__all__ = [
    "Answer",
    "Calculation",
    "Clash",
    "Combination",
    "Conflict",
    "Difference",
    "ExportPlan",
    "GameFolder",
    "Goal",
    "Installed",
    "Matrix",
    "Mention",
    "Mod",
    "Move",
    "Node",
    "Point",
    "Problem",
    "Sweep",
    "Verdict",
    "WorkbenchError",
    "forget_folder",
    "game_folders",
    "games",
    "new",
    "open",
    "remember_folder",
    "restore",
]


def games() -> list[str]:
    """The ids of the installed games."""
    return game_ids()


def open(source: Source, *, edition: str | None = None) -> Mod:
    """Open a mod folder, a pack, a game file, a game folder, or stock figures by "GAME" or "GAME:EDITION".

    An `edition` overrides the one that the source has, or that its file looks like.
    """
    mod = Mod(sources.open_source(source if isinstance(source, str) else Path(source)))
    if edition is not None:
        mod.use_edition(edition)
    return mod


def new(folder: Source, source: Source, *, edition: str | None = None) -> Mod:
    """Start a mod in `folder`, named after it, from any source."""
    (mod := open(source, edition=edition))._save_as_new(folder)
    return mod


def restore(folder: Source, *, if_changed: str | None = None, dry_run: bool = False) -> list[str]:
    """Put a game folder's original files back, and return a sentence for each."""
    return restoring.restore(Path(folder), {IF_CHANGED: if_changed} if if_changed else {}, dry_run=dry_run)


def game_folders() -> list[GameFolder]:
    """The remembered folders and those in the usual places, each with what is installed in it."""
    return installs.find()


def remember_folder(folder: Source, game: str | None = None) -> None:
    """A game's folder; or with a `game`, a folder of its mods."""
    installs.remember(Path(folder), game)


def forget_folder(folder: Source) -> None:
    installs.forget(Path(folder))
