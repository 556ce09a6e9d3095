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


@click.command("export")
@click.argument("source")
@click.option("--to", required=True, metavar="FOLDER", help="The game's folder, or its folder of mods.")
@click.option("--target", help="What to export for. By default, what the folder holds decides.")
@click.option("--create", is_flag=True, help="Write a whole new file where the folder has none.")
@click.option(
    "--on-conflict",
    type=click.Choice(["mod", "file"]),
    help="Whose figure wins where the file holds neither the old one nor the new.",
)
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
