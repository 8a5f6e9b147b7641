"""The rules reference, in the reader's language."""

from typing import Any

from aarklash.cards.profiles import slug
from aarklash.editions.lookup import edition_of
from aarklash.kernel.language import ENGLISH, LANGUAGES, Words, language, reading_in, translated

Entry = dict[str, Any]


def _name(entry: Entry, words: Words) -> str:
    if entry["kind"] == "topic":
        return translated(entry["name"], f"topic.{entry['id']}")
    return words[f"effect.{entry['id']}"] + ("/X" if entry["name"].endswith("/X") else "")


def entry_for_reader(entry: Entry, words: Words) -> Entry:
    """`also` has its names in the other languages, for searches."""
    names = {}
    for code in LANGUAGES:
        with reading_in(code):
            names[code] = _name(entry, words)
    name = names.pop(language())
    text = words.own(entry["text"]) or translated(entry["text"])
    group = translated(entry["group"], "group")
    return entry | {"name": name, "text": text, "group": group, "also": list(names.values())}


def reference_for_reader(entries: list[Entry], words: Words) -> list[Entry]:
    found = [entry_for_reader(one, words) for one in entries]
    if language() != ENGLISH:
        found.sort(
            key=lambda one: (False, "") if one["kind"] == "topic" else (one["kind"] == "mark", slug(one["name"]))
        )
    return found


def row_for_reader(row: Entry) -> Entry:
    """A row of the editions' comparison."""
    entries = {key: entry_for_reader(one, edition_of(key).wording) for key, one in row["entries"].items()}
    return row | {"name": next(iter(entries.values()), row)["name"], "entries": entries}
