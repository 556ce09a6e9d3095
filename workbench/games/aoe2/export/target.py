"""The game's folder of local mods as a target. All that knows the dat is loaded on first use."""

from pathlib import Path

from workbench.core import names
from workbench.core.draft import Draft
from workbench.core.plan import Plan, Request, Target
from workbench.games.aoe2.ids import EDITION


class LocalMod(Target):
    """Two mods, for the game does not reliably load data and text from one."""

    id = EDITION
    title = "Definitive Edition"
    edition = EDITION
    reads_install = True

    def own_folders(self, mod_name: str) -> tuple[str, str]:
        return (data_mod := names.folder_name(mod_name)), f"{data_mod}-ui"

    def is_stale(self, draft: Draft, folder: Path) -> bool:
        from workbench.games.aoe2.export.stamp import is_stale

        return is_stale(folder / self.own_folders(draft.mod.about.name)[0])

    def usual_folder(self) -> Path | None:
        from workbench.games.aoe2.export.install import local_mods

        return local_mods()

    def suits(self, folder: Path) -> bool:
        return True

    def plan(self, request: Request) -> Plan:
        from workbench.games.aoe2.export.planning import plan

        return plan(request, *self.own_folders(request.draft.mod.about.name))


def targets() -> tuple[Target, ...]:
    return (LocalMod(),)
