"""A program written against a release keeps working. fixtures/promised.json lists all that the releases offered."""

import inspect
import json
from pathlib import Path

import click

import workbench
from workbench import plugin
from workbench.cli.group import Commands
from workbench.cli.main import COMMANDS

PROMISED = json.loads((Path(__file__).parent / "fixtures" / "promised.json").read_text())


def ways_to_call(name, member):
    """A fact for each thing that a caller may count on: an argument's name, its place, and its default."""
    yield name
    for place, one in enumerate(inspect.signature(member).parameters.values() if inspect.isfunction(member) else ()):
        if one.name != "self":
            at = f" at {place}" if one.kind <= one.VAR_POSITIONAL else ""
            yield f"{name}: {one.name}{at}" + ("" if one.default is one.empty else f" = {one.default!r}")


def ways_to_run(name, command):
    yield name
    for place in range(sum(isinstance(one, click.Argument) for one in command.params)):
        yield f"{name}: argument {place}"
    for option in (one for one in command.params if isinstance(one, click.Option)):
        values = getattr(option.type, "choices", [""] if option.is_flag else ["VALUE"])
        yield from (f"{name} {spelling} {value}".strip() for spelling in option.opts for value in values)
    for inner in getattr(command, "commands", {}).values():
        yield from ways_to_run(f"{name} {inner.name}", inner)


def offered():
    members = {name: getattr(workbench, name) for name in workbench.__all__}
    members |= {f"Mod.{name}": getattr(workbench.Mod, name) for name in dir(workbench.Mod) if not name.startswith("_")}
    commands = {name: Commands(COMMANDS).get_command(None, name) for name in COMMANDS}
    return [
        *(fact for pair in members.items() for fact in ways_to_call(*pair)),
        *(f"plugin.{name}" for name in plugin.__all__),
        *(fact for name, command in commands.items() for fact in ways_to_run(f"workbench {name}", command)),
    ]


def test_all_that_was_promised_is_still_offered():
    assert sorted(set(PROMISED) - set(offered())) == []


def test_nothing_becomes_public_unnoticed():
    assert sorted(set(offered()) - set(PROMISED)) == []
