"""The page's own texts, and the names in what it is sent. The rules' messages are the edition's."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from aarklash.kernel.language import ENGLISH, Words, language, translated
from aarklash.kernel.naming import named, term
from aarklash.kernel.packs import Pack

_NAMES = ("name", "names", "extras", "gear", "unenforced", "written")


@cache
def page_words() -> Words:
    """The templates of every file in `words/`, by `section.key`."""
    files = sorted((Path(__file__).parent / "words").glob("*.toml"))
    sections = [section for path in files for section in tomllib.loads(path.read_text(encoding="utf-8")).items()]
    return Words({f"{name}.{key}": text for name, texts in sections for key, text in texts.items()})


def pack_name(pack: Pack) -> str:
    return pack.name if language() == ENGLISH else _pack_name(pack, language())


@lru_cache(maxsize=256)
def _pack_name(pack: Pack, code: str) -> str:
    from aarklash.packs.describing import describe  # slow to import
    from aarklash.packs.files import PackFile

    return str(describe(PackFile.of(pack), code)["name"])


def shown(data: Any, words: Words | None = None) -> Any:
    """JSON with its names and summaries in the reader's language. It is for what a page shows and never sends back.

    Give it English only: the French for Ruthless is the English name of another ability.
    """
    return data if language() == ENGLISH else _shown(data, "", words or Words({}))


def _shown(data: Any, key: str, words: Words) -> Any:
    if isinstance(data, str):
        if key in ("paths", "cult"):
            return term(data, data)
        if key == "summary":
            return words.own(data) or translated(data)
        return named(data, words=words) if key in _NAMES else data
    if isinstance(data, list | tuple):
        if key == "written" and data and isinstance(data[-1], str):
            return [*data[:-1], _shown(data[-1], key, words)]
        return [_shown(one, key, words) for one in data]
    if not isinstance(data, dict):
        return data
    found = {inner: _shown(one, inner, words) for inner, one in data.items()}
    if key == "profile" and data.get("elements"):
        # Pages also read the Elements as ids.
        found["element_names"] = [term(one, one) for one in data["elements"]]
    for effect in found if key == "glossary" else ():
        found[effect]["name"] = words.get(f"effect.{effect}", found[effect]["name"])
    return found
