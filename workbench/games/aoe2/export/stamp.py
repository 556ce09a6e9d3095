"""The record, in an exported mod, of the dat that it was built from."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from workbench.core import limits
from workbench.games.aoe2.ids import DAT_FOLDER, DAT_NAME

NAME = "built-from.json"


def dat_hash(install: Path) -> str:
    with (install / DAT_FOLDER / DAT_NAME).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def made(install: Path, sha256: str) -> bytes:
    """A mod gets published, so the name of the home folder stays out of it."""
    with suppress(ValueError, RuntimeError):
        install = "~" / install.relative_to(Path.home())
    return json.dumps({"install": str(install), "sha256": sha256}, indent=2).encode()


def read(mod: Path) -> tuple[Path, str] | None:
    """The install, and the hash that its dat had."""
    with suppress(OSError, ValueError, KeyError, TypeError, RuntimeError):
        stamp = json.loads(limits.read_within(mod / NAME))
        return Path(stamp["install"]).expanduser(), stamp["sha256"]
    return None


def is_stale(mod: Path) -> bool:
    with suppress(OSError, ValueError):  # a game that is gone has no patch to follow
        if stamp := read(mod):
            return dat_hash(stamp[0]) != stamp[1]
    return False
