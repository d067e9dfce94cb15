"""JSON Schemas of the types that no route declares, for the OpenAPI page and the pages' types."""

import logging
from collections.abc import Sequence
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, create_model

from slaptable.catalog import Catalog
from slaptable.contract.manifest import Manifest
from slaptable.contract.wire import wire_of

log = logging.getLogger(__name__)

Schema = dict[str, Any]


def wire_name(kind: str) -> str:
    """The kind gin-rummy has the wire GinRummyWire."""
    return f"{kind.title().replace('-', '')}Wire"


def game_schemas(game: Manifest, prefix: str = "") -> dict[str, Schema]:
    """Each kind's wire, and all the types in it, by names that begin with `prefix`."""
    wires = []
    for kind, game_type in game.kinds.items():
        parts: dict[str, Any] = {
            part: (annotation, ...) for part, annotation in vars(wire_of(game_type)).items()
        }
        wires.append(create_model(wire_name(kind), __doc__=f"The kind `{kind}`.", **parts))
    return schemas_of(wires, prefix)


def schemas_of(types: Sequence[type], prefix: str = "") -> dict[str, Schema]:
    _, found = TypeAdapter.json_schemas(
        [(each, "validation", TypeAdapter(each)) for each in types],
        ref_template=f"#/components/schemas/{prefix}{{model}}",
    )
    return {
        prefix + name: schema | {"title": prefix + name} for name, schema in found["$defs"].items()
    }


def installed_schemas(catalog: Catalog) -> dict[str, Schema]:
    """Returns all games' schemas, with names such as gin-rummy.Options so that no two clash."""
    schemas: dict[str, Schema] = {}
    for name, game in catalog.games.items():
        try:
            schemas |= game_schemas(game, f"{name}.")
        except (PydanticUserError, NameError):  # one plug-in must not hide the whole API
            log.exception("The types of the game %s cannot be described.", name)
    return schemas
