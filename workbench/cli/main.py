"""The `workbench` command. Exit status: 0 done, 1 errors in the mod or a conflict, 2 could not do it."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from workbench.core.errors import Conflict, WorkbenchError

DEBUG_VARIABLE = "WORKBENCH_DEBUG"

_COMMANDS = {
    "editing": ("new", "set", "revert", "add", "remove", "describe", "repair", "waive"),
    "inspecting": ("show", "calc", "validate", "diff", "schema"),
    "shipping": ("export", "restore"),
}
_MODULE_OF = {command: module for module, commands in _COMMANDS.items() for command in commands}


@click.command()
@click.argument("source", required=False)
def _window(source: str | None) -> None:
    """Open the window, on SOURCE if one is given."""
    from workbench.ui.app import run

    run(source)


class _Commands(click.Group):
    """Loads a command only when it is run. Any other first word is a source to open in the window."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        command: click.Command = getattr(import_module(f"workbench.cli.{_MODULE_OF[cmd_name]}"), f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in _MODULE_OF:
            return super().resolve_command(ctx, args)
        if len(args) > 1:
            from workbench.core import names

            raise names.unknown("command", args[0], _MODULE_OF)
        return "", _window, args


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[SOURCE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="ruleset-workbench", prog_name="Workbench")
@click.pass_context
def cli(context: click.Context) -> None:
    """Edit the rules of classic strategy games. Without a command, this opens the window.

    SOURCE is a mod folder, a game file, a game folder, or GAME or GAME:EDITION for stock figures.
    """
    if context.invoked_subcommand is None:
        context.invoke(_window)


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        status = cli.main(arguments, prog_name="workbench", standalone_mode=False, windows_expand_args=False)
        return status if isinstance(status, int) else 0
    except click.UsageError as error:
        command = error.ctx.command_path.strip() if error.ctx else "workbench"
        return _fail(f"{error.format_message()} See '{command} --help'.")
    except click.Abort:
        return _fail("Interrupted.")
    except WorkbenchError as error:
        return _fail(str(error), 1 if isinstance(error, Conflict) else 2)
    except Exception as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        return _fail(f"Workbench failed unexpectedly ({error!r}); set {DEBUG_VARIABLE}=1 for the details.")


def _fail(message: str, status: int = 2) -> int:
    click.echo(message, err=True)
    return status


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe may be in a code page that lacks a letter of some name.
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run())
