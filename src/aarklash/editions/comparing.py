"""The editions' rules side by side. Entries meet when they share an id, a name or another text's name."""

from functools import cache
from typing import Any

from aarklash.cards.naming import in_english
from aarklash.cards.profiles import slug
from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import language, tr

# Each has its `id`, `name` and `kind`, and by edition the `entries` of the rules reference.
Row = dict[str, Any]
# What one book lists as an ability, another may list as equipment.
_PRINTED = ("ability", "machine-ability", "equipment", "rule")


def _bare(name: str) -> str:
    return slug(name.removesuffix("/X"))


def comparison() -> list[Row]:
    return _comparison(language())


@cache
def _comparison(reader: str) -> list[Row]:
    """Kept for each language, since the figures of a card come in words."""
    rows: list[Row] = []
    known: dict[tuple[str, str], Row] = {}
    for edition in editions():
        ruleset = ruleset_for(edition)
        entries = [one for one in edition_of(ruleset).reference() if one["kind"] != "mark"]
        left = []
        for entry in entries:
            family = "ability" if entry["kind"] in _PRINTED else entry["kind"]
            aliases = () if family == "topic" else ruleset.effects[entry["id"]].aliases
            left.append((entry, [(family, _bare(name)) for name in (entry["name"], entry["id"], *aliases)]))
        # A rule's own name comes before any other rule's alias.
        left.sort(key=lambda pair: pair[1][0] not in known)
        for entry, keys in left:
            row = next((known[key] for key in keys if key in known and edition not in known[key]["entries"]), None)
            if row is None:
                rows.append(row := {"id": entry["id"], "name": entry["name"], "kind": entry["kind"], "entries": {}})
            row["entries"][edition] = entry
            for key in keys:
                known.setdefault(key, row)
    return rows


def compare(name: str) -> list[Row]:
    """The rules that any edition calls by this name or id."""
    rows: dict[str, list[Row]] = {}
    for row in comparison():
        for key in dict.fromkeys(_bare(one[field]) for one in row["entries"].values() for field in ("name", "id")):
            rows.setdefault(key, []).append(row)
    if _bare(name) not in rows:
        name = next((one for one in in_english(name) if _bare(one) in rows), name)
    if _bare(name) not in rows:
        raise BadInput(
            tr('no edition has a rule called "{name}"{hint}', name=name, hint=did_you_mean(_bare(name), rows))
        )
    return rows[_bare(name)]
