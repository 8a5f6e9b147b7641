"""The JSON Schema of a pack, for editors. It is made from the types that the reader checks a file against."""

from typing import Any

import msgspec

from aarklash.cards.profiles import Profile, Weapon
from aarklash.editions.lookup import edition_ids
from aarklash.packs import shapes
from aarklash.packs.sections import SECTIONS
from aarklash.packs.vocabulary import samples


def schema() -> dict[str, Any]:
    kinds = (shapes.Head, shapes.Title, shapes.Editions, *(one.shape for one in SECTIONS.values()))
    (_, title, editions, *parts), named = msgspec.json.schema_components(kinds, ref_template="#/$defs/{name}")
    head, fighter = named.pop("Head"), named[Profile.__name__]
    fighter["properties"] |= {"name": title, "editions": editions}
    named[Weapon.__name__]["properties"]["name"] = title
    fighter["required"].remove("name")
    for (name, section), part in zip(SECTIONS.items(), parts, strict=True):
        if section.has_entries:
            head["properties"][name] = {"type": "object", "additionalProperties": part}
        else:
            whole = named[part["$ref"].rpartition("/")[2]] if "$ref" in part else part
            own = dict.fromkeys(edition_ids(), part)
            head["properties"][name] = whole | {"properties": whole.get("properties", {}) | own}
    phrases = {key: {"type": "string", "examples": some} for key, some in samples().items()}
    top = {"$schema": "https://json-schema.org/draft/2020-12/schema", **head, "title": "An Aarklash rule pack"}
    found: dict[str, Any] = _for_toml(top | {"$defs": named}, phrases)
    found["$defs"] |= phrases
    return found


def _for_toml(part: Any, phrases: dict[str, Any]) -> Any:
    """TOML has no null; and where a phrase goes, an editor offers the list of them."""
    if isinstance(part, list):
        return [_for_toml(one, phrases) for one in part if one != {"type": "null"}]
    if not isinstance(part, dict):
        return part
    if isinstance(part.get("title"), str) and part["title"] in phrases:
        return {"$ref": f"#/$defs/{part['title']}"}
    return {key: _for_toml(one, phrases) for key, one in part.items() if one is not None}
