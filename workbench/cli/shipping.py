"""The commands that write into a game folder."""

from typing import Any

import click

from workbench import api
from workbench.cli import output
from workbench.core.errors import Conflict

_if_changed = click.option(
    "--if-changed",
    type=click.Choice(["adopt", "overwrite"]),
    help="When someone changed the file since the last export: take it as the new original, or overwrite it.",
)
_on_conflict = click.option(
    "--on-conflict",
    type=click.Choice(["mod", "file"]),
    help="Whose figure wins where the file holds neither the old one nor the new.",
)


@click.command("export")
@click.argument("source")
@click.option("--to", required=True, metavar="FOLDER", help="The game's folder, or its folder of mods.")
@click.option("--target", help="What to export for. By default, what the folder holds decides.")
@click.option("--create", is_flag=True, help="Write a whole new file where the folder has none.")
@_on_conflict
@click.option(
    "--other-base",
    type=click.Choice(["patch", "replace"]),
    help="What to do with a file that is not the one the mod was made from.",
)
@click.option("--rules", metavar="NAME", help="For a target with several rule sets: the one to build on.")
@click.option("--install", metavar="FOLDER", help="For a target that builds on its installed rules: where they are.")
@click.option("--file", metavar="NAME", help="Where the folder has the rules in several languages: the file to write.")
@_if_changed
@output.dry_run_option
def export_command(source: str, dry_run: bool, **options: Any) -> None:
    """Write a mod into the game's folder.

    The original is kept there first, and only the edited cells change.
    """
    mod = api.open(source)
    plan = mod.export(dry_run=True, **options)
    if not dry_run and not plan.obstacle:
        plan = mod.export(**options)
    if plan.files:
        output.echo_section("Changes", plan.edits or ["none"])
    output.echo_section("Left out", plan.left_out)
    output.echo_section("Problems", map(output.problem_line, plan.problems))
    if plan.obstacle:
        raise Conflict(f"Nothing was written. {plan.obstacle}")
    output.echo_section("Notes", plan.notes)
    output.echo_section("Dry run; would write" if dry_run else "Wrote", plan.files)
    output.echo_section("Next", () if dry_run else plan.next_steps)


@click.command("rebuild")
@click.argument("source")
@click.option("--to", metavar="FOLDER", help="The game's folder of mods, if it is not in the usual place.")
@_on_conflict
@output.dry_run_option
@click.pass_context
def rebuild_command(
    context: click.Context, source: str, to: str | None, on_conflict: str | None, dry_run: bool
) -> None:
    """Export a mod again, if the game has been patched since its last export."""
    stale = api.open(source).stale_exports(to)
    for folder in stale:
        context.invoke(export_command, source=source, to=str(folder), on_conflict=on_conflict, dry_run=dry_run)
    if not stale:
        output.echo(f"No export of this mod {f'in {to}' if to else 'in the usual folder'} is older than the game.")


@click.command("restore")
@click.argument("folder")
@_if_changed
@output.dry_run_option
def restore_command(folder: str, if_changed: str | None, dry_run: bool) -> None:
    """Put a game folder's original files back."""
    for sentence in api.restore(folder, if_changed=if_changed, dry_run=dry_run):
        output.echo(sentence)
    if dry_run:
        output.echo("Dry run: nothing was written.")
