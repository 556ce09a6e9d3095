"""Writes a draft into the text of mod.toml, touching only what changed, so that comments and unknown keys survive."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import tomlkit
from tomlkit.items import InlineTable, Table

from workbench.core.draft import Draft
from workbench.core.errors import WorkbenchError
from workbench.core.mod import Mod
from workbench.core.problems import Cell
from workbench.mods import encoding
from workbench.mods.decoding import Decoder, KeyPath, repair_of, waiver_of
from workbench.mods.manifest import FILE_NAME, FORMAT, read_manifest

T = TypeVar("T")


def render(draft: Draft, previous: str | None) -> str:
    """`previous` must describe a mod on the same base file."""
    skeleton = f'format = {FORMAT}\nname = ""\ngame = {_literal(draft.game.id)}\n\n[base]\n'
    skeleton += "".join(f"{key} = {_literal(value)}\n" for key, value in encoding.base_data(draft).items())
    text = _updated(draft, (previous or skeleton).replace("\r\n", "\n"))
    try:
        faithful = _essence(_decoded(draft, text).draft.mod) == _essence(draft.mod)
    except (WorkbenchError, tomllib.TOMLDecodeError):
        faithful = False
    if not faithful:
        raise WorkbenchError(f"The changes cannot be worked into {FILE_NAME} as it is laid out; it was left as it is.")
    return text.replace("\n", "\r\n") if previous and "\r\n" in previous else text


def _essence(mod: Mod) -> object:
    """A mod without each change's `was`, which a person may leave out."""
    values = {cell: {entry: change.value for entry, change in changes.items()} for cell, changes in mod.changes.items()}
    return replace(mod, changes={}, strays=()), values


def _decoded(draft: Draft, text: str) -> Decoder:
    return Decoder(draft.game, read_manifest(tomllib.loads(text)), draft.mod.file, "")


def _updated(draft: Draft, text: str) -> str:
    document, old = tomlkit.parse(text if text.endswith("\n") else text + "\n"), _decoded(draft, text)
    manifest = read_manifest(tomllib.loads(text))
    for key, value in draft.mod.about._asdict().items():
        if value != getattr(old.draft.mod.about, key):
            document[key] = _item(value)
    if draft.mod.edition != old.draft.mod.edition:
        _container(document, ("base",))["edition"] = _item(draft.mod.edition)
    _update_cells(document, old, draft)
    _update_list(document, "repairs", [*map(repair_of, manifest.repairs)], draft.mod.repairs, encoding.repair_data)
    _update_list(
        document, "waivers", [*map(waiver_of, manifest.waivers)], [*draft.mod.waivers.items()], encoding.waiver_data
    )
    return re.sub(r"\n+\Z", "\n", tomlkit.dumps(document))


def _update_cells(document: Any, old: Decoder, draft: Draft) -> None:
    before = {cell: data for _, cell, data in encoding.cells(old.draft)}
    after = {cell: (section, data) for section, cell, data in encoding.cells(draft)}
    for cell, (section, data) in after.items():
        if before.get(cell) != data:
            row = old.places.get(cell[:2], (section, cell.table, str(cell.row)))
            *path, field = old.places.get(cell, (*row, cell.field))
            comment = draft.base[cell.table].label(cell.row) if section == "changes" else ""
            container = _container(document, tuple(path), comment)
            if (
                isinstance(pair := container.get(field), Mapping)
                and "value" in pair
                and "was" in data
                and len(pair) > 2
            ):
                container[field].update({key: _item(value) for key, value in data.items()})  # it has keys of its own
            else:
                container[field] = _item(data)
    for cell in before.keys() - after.keys():
        if cell in old.places:
            _remove(document, old.places[cell], cell, draft)
    for gone in old.draft.mod.added.keys() - draft.mod.added.keys():
        *path, key = old.places[gone]
        _container(document, tuple(path)).pop(key, None)


def _container(document: Any, path: KeyPath, comment: str = "") -> Any:
    for depth, key in enumerate(path, 1):
        if key not in document:
            if isinstance(document, InlineTable):
                document[key] = tomlkit.inline_table()
            else:
                table = tomlkit.table(is_super_table=depth < len(path))
                document[key] = table.comment(comment) if comment and depth == len(path) else table
        document = document[key]
    return document


def _remove(document: Any, path: KeyPath, cell: Cell, draft: Draft) -> None:
    """Take a field out, and its row too if that leaves nothing of the modder's."""
    row = _container(document, path[:-1])
    del row[path[-1]]
    if isinstance(row, Table) and not row and "#" not in row.as_string():
        our_comment = f"# {draft.base[cell.table].label(cell.row)}"
        if row.trivia.comment in ("", our_comment):
            del _container(document, path[:-2])[path[-2]]


def _update_list(
    document: Any, name: str, old: Sequence[T], new: Sequence[T], data_of: Callable[[T], dict[str, Any]]
) -> None:
    """Keep the entries that stay, in their order and with their comments, and append the rest."""
    kept, dropped = 0, []
    for index, entry in enumerate(old):
        if kept < len(new) and entry == new[kept]:
            kept += 1
        else:
            dropped.append(index)
    for index in reversed(dropped):
        del document[name][index]
    for entry in new[kept:]:
        entries = document.setdefault(name, tomlkit.aot())
        table = tomlkit.table() if isinstance(entries, tomlkit.items.AoT) else tomlkit.inline_table()
        table.update({key: _item(value) for key, value in data_of(entry).items()})
        entries.append(table)


def _item(value: Any) -> Any:
    return tomlkit.value(_literal(value))


def _literal(value: Any) -> str:
    """TOML 1.0 text. tomlkit would write the byte 1B as \\e, which tomllib cannot read."""
    if isinstance(value, Mapping):
        return (
            "{ " + ", ".join(f"{tomlkit.key(key).as_string()} = {_literal(item)}" for key, item in value.items()) + " }"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
