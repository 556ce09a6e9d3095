"""The extract that stands in for a player's dat in a mod. The rest of the game loads only when one is read."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from workbench.core import limits
from workbench.core.errors import WorkbenchError
from workbench.core.game import Condenser, GameFile, Reading
from workbench.core.problems import Repair
from workbench.core.ruleset import Ruleset
from workbench.games.aoe2.ids import DAT_FOLDER, DAT_NAME, EDITION

LARGEST_DAT, LARGEST_INFLATED = 64 * limits.MEBIBYTE, 256 * limits.MEBIBYTE


@lru_cache(maxsize=4)
def _ruleset(data: bytes) -> Ruleset:
    from workbench.games.aoe2.ruleset import ruleset_of
    from workbench.games.aoe2.world import World

    try:
        return ruleset_of(World.loaded(data))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise WorkbenchError("The extract of the dat is damaged; start the mod from the dat again.") from None


class ExtractReader:
    file_name = "dat-extract.json"
    editions: tuple[str, ...] = (EDITION,)
    companions: tuple[str, ...] = ()
    size_limit = 16 * limits.MEBIBYTE

    def recognises(self, data: bytes) -> bool:
        return data.startswith(b'{\n"version": "') and data.endswith(b"\n}\n}\n")

    def read(self, file: GameFile, edition: str | None = None) -> Reading:
        return Reading(_ruleset(file.data), file)

    def lines(self, data: bytes) -> Sequence[str]:
        return ()

    def repaired(self, data: bytes, repair: Repair) -> bytes:
        raise WorkbenchError("The extract of a dat cannot be repaired; start the mod from the dat again.")

    def other_texts(self, file: GameFile) -> Mapping[str, str]:
        return {}


def condense(path: Path) -> bytes:
    from workbench.games.aoe2.dat.extract import extract

    return extract(path)


CONDENSER = Condenser(DAT_NAME, DAT_FOLDER, LARGEST_DAT, condense, ExtractReader(), version=1)
