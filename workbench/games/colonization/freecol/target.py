"""FreeCol as a target. All that knows its rules is loaded on first use."""

import re
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.plan import Plan, Request
from workbench.core.problems import Cell
from workbench.core.ruleset import Ruleset

DESCRIPTOR, SPECIFICATION, MESSAGES = "mod.xml", "specification.xml", "FreeColMessages.properties"
_DEVICE = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]|")
"""Windows allows no folder of these names."""


class FreeColTarget:
    id = "freecol"
    title = "FreeCol"
    file_names: tuple[str, ...] = (DESCRIPTOR, SPECIFICATION, MESSAGES)
    mark = "◆"
    edition = None
    reads_install = True

    def subfolder(self, draft: Draft) -> str:
        """Where plain letters cannot spell the mod's name, a checksum keeps two mods apart."""
        whole = names.slug(name := draft.mod.about.name)
        slug = re.sub(r"[^a-z0-9-]", "", whole)[:60].strip("-")
        if slug != whole or _DEVICE.fullmatch(slug):
            return f"{slug or 'mod'}-{zlib.crc32(name.encode()):08x}"
        return slug

    def usual_folder(self) -> Path:
        import platformdirs

        home = platformdirs.user_documents_path() if sys.platform == "win32" else platformdirs.user_data_path()
        return home / self.id / "mods"

    def suits(self, folder: Path) -> bool:
        return [part.lower() for part in folder.absolute().parts[-2:]] == [self.id, "mods"] or any(
            (found.parent / SPECIFICATION).exists() for found in folder.glob(f"*/{DESCRIPTOR}")
        )

    def fits(self, draft: Draft, original: Callable[[str], bytes | None]) -> bool:
        return True

    def honours(self, cell: Cell, ruleset: Ruleset) -> bool:
        from workbench.games.colonization.freecol.links import honoured

        return cell in honoured()

    def plan(self, request: Request) -> Plan:
        from workbench.games.colonization.freecol.planning import plan

        return plan(request, self.subfolder(request.draft))
