"""The JSON Schema of a game's mod.toml, so that a text editor can complete and check the file."""

from typing import Any

from workbench.core.compound import Entries
from workbench.core.game import Game
from workbench.core.ruleset import Table
from workbench.mods.encoding import NOTHING
from workbench.mods.manifest import FORMAT, Manifest

_Schema = dict[str, Any]


def _object(properties: _Schema, others: _Schema | bool = False) -> _Schema:
    return {"type": "object", "properties": properties, "additionalProperties": others}


def _reference(name: str) -> _Schema:
    return {"$ref": f"#/$defs/{name}"}


def _changed(value: _Schema) -> list[_Schema]:
    return [value, _object({"value": value, "was": {}}, True) | {"required": ["value"]}]


def _row_changes(table: Table[Any], fields: _Schema) -> _Schema:
    changes = {}
    for name, kind in table.spec.kinds.items():
        forms = _changed(kind.schema())
        if isinstance(kind, Entries):
            entry = {"anyOf": [*_changed(kind.entry_schema()), *_changed({"const": NOTHING})]}
            forms = [
                kind.schema(),
                {"type": "object", "propertyNames": {"enum": list(kind.options)}, "additionalProperties": entry},
            ]
        changes[name] = {"title": fields[name]["title"], "description": fields[name]["description"], "anyOf": forms}
    return _object(changes)


def mod_schema(game: Game) -> _Schema:
    schema = Manifest.model_json_schema()
    definitions, properties = schema["$defs"], schema["properties"]
    changes, added = {}, {}
    for name, table in game.stock(game.editions[0].id).tables.items():
        row_schema = table.spec.model.model_json_schema()
        definitions[name] = _row_changes(table, row_schema["properties"])
        rows = {str(key): {"title": table.label(key), **_reference(name)} for key in table}
        changes[name] = {"description": table.spec.help, **_object(rows, _reference(name))}
        if table.spec.open:
            added[name] = _object({}, row_schema)
    properties["format"] = {"const": FORMAT, "description": properties["format"]["description"]}
    properties["game"] = {"const": game.id}
    definitions["BasePart"]["properties"]["edition"] = {"enum": [edition.id for edition in game.editions]}
    properties["changes"] |= _object(changes)
    properties["added"] |= _object(added)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"A Workbench mod of {game.title}",
    }
