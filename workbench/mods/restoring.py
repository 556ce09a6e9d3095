"""Takes an export back."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from workbench.core import names
from workbench.core.errors import NotFound, WorkbenchError
from workbench.core.plan import IF_CHANGED
from workbench.mods import files
from workbench.mods.backup import FOLDER, SET_ASIDE, Backup, check_folder
from workbench.mods.questions import Undecided, answer_to, changed_question
from workbench.mods.registry import game_ids, load_game
from workbench.mods.turns import turn_to_write


def _is_mod_folder(backup: Backup) -> bool:
    """Whether an export made the folder's files as a mod of their own, beside the game's."""
    patched = {reader.file_name for game in map(load_game, game_ids()) for reader in game.readers}
    return bool(backup.entries) and patched.isdisjoint(backup.entries)


def _exported_mods(folder: Path) -> list[Path]:
    return sorted(kept.parent for kept in folder.glob(f"*/{FOLDER}") if _is_mod_folder(Backup(kept.parent)))


def has_backup(folder: Path) -> bool:
    try:
        return bool(Backup(folder).entries)
    except (WorkbenchError, OSError):
        return False


def _siblings(own: Backup) -> list[Backup]:
    """The other folders that one mod is spread over."""
    place, targets = own.game_folder.resolve(), (one for game in map(load_game, game_ids()) for one in game.targets)
    groups = (target.own_folders(own.mod_name or "") for target in targets)
    others = {name for group in groups if place.name in group for name in group} - {place.name}
    return [one for name in sorted(others) if _is_mod_folder(one := Backup(place.with_name(name)))]


def _to_restore(folder: Path) -> list[Backup]:
    """The folder's own backup, or that of the one mod exported into it."""
    if (own := Backup(folder)).entries:
        return [own, *_siblings(own)] if _is_mod_folder(own) else [own]
    mods = [Backup(path) for path in _exported_mods(folder)]
    if len({one.mod_name for one in mods}) > 1:
        places = names.listed((one.game_folder for one in mods), "or")
        raise NotFound(f"{folder} holds several exported mods; name one: {places}.")
    if not mods:
        raise NotFound(f"There is nothing to restore in {folder}: no export has left an original there.")
    return mods


def restore(folder: Path, answers: Mapping[str, str], *, dry_run: bool = False) -> list[str]:
    """Put the originals back. Returns a sentence for each file."""
    with turn_to_write(), files.explained("use", folder):
        check_folder(folder, create=False)
        backups = _to_restore(folder)
        foreseen = [sentence for backup in backups for sentence in _restore(backup, answers, dry_run=True)]
        return (
            foreseen
            if dry_run
            else [sentence for backup in backups for sentence in _restore(backup, answers, dry_run=False)]
        )


def _restore(backup: Backup, answers: Mapping[str, str], *, dry_run: bool) -> list[str]:
    changed = [name for name in backup.entries if backup.changed_by_others(name)]
    question = changed and changed_question(
        changed, overwrite="Restore, and set this version aside", adopt="Keep it as the new original"
    )
    if question and answer_to(question, answers) is None:
        raise Undecided(question)
    made_whole = _is_mod_folder(backup)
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
    if not dry_run and made_whole:
        with suppress(OSError):  # it stays if the modder has put anything else there
            backup.game_folder.rmdir()
    return done
