"""The reader's language. Games, files and caches hold English, which is translated only as it is shown."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

ENGLISH = "en"
# Each by its own name for itself.
LANGUAGES = {ENGLISH: "English", "fr": "Français"}
CATALOGUES = Path(__file__).parent.parent / "locale"
_STRINGS = r'((?:".*"\n)+)'
_reader = ContextVar("reader", default=ENGLISH)
language = _reader.get


@contextmanager
def reading_in(code: str) -> Iterator[None]:
    token = _reader.set(code)
    try:
        yield
    finally:
        _reader.reset(token)


def spoken(wishes: Iterable[str]) -> str | None:
    """The first of these, such as "fr_CA.UTF-8" or "fr-BE", that there is a translation for."""
    codes = (re.split(r"[-_.@]", wish.strip().lower())[0] for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), None)


def N_(text: str) -> str:
    """Mark a text that is kept in English, and translated where it is shown."""
    return text


@cache
def translations(code: str) -> dict[str, str]:
    """By English text, or by "context\\x04text" as gettext has it.

    The `.po` files are read as they are, so that no install has to compile them. Babel's reader is too slow for that.
    """
    entry = re.compile(rf"^(?:msgctxt {_STRINGS})?msgid {_STRINGS}msgstr {_STRINGS}", re.MULTILINE)
    found = {}
    for path in sorted((CATALOGUES / code).glob("*.po")):
        parts = (part or '""' for parts in entry.findall(path.read_text(encoding="utf-8")) for part in parts)
        texts = json.loads(f"[{','.join(parts)}]".replace('"\n"', ""))
        for context, english, text in zip(texts[::3], texts[1::3], texts[2::3], strict=True):
            if english and text:
                found[f"{context}\x04{english}" if context else english] = text
    return found


def translated(text: str, context: str = "") -> str:
    """A text of the catalogues as the reader has it, and any other as it is. The context is its message id."""
    if (code := language()) == ENGLISH:
        return text
    known = translations(code)
    return known.get(f"{context}\x04{text}") or known.get(text, text)


def tr(template: str, /, **params: object) -> str:
    """A sentence for the reader, with its placeholders filled. The template is a literal, or is marked `N_`."""
    return filled(translated(template), **params)


def filled(template: str, /, **params: object) -> str:
    plain = language() == ENGLISH and "|" not in template
    return template.format(**params) if plain else _Figures().vformat(template, (), params)


def agreeing(count: int, forms: str, code: str) -> str:
    """The form of `{count:gem|gems}` that goes with its number. In French, 0 takes the singular too."""
    singular, plural = forms.split("|")
    return singular if count == 1 or (count == 0 and code != ENGLISH) else plural


class _Figures(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return agreeing(value, format_spec, language())
        text = format(value, format_spec)
        return decimal(text) if isinstance(value, int | float) else text


def decimal(figure: str) -> str:
    """A number that is written out, with the reader's decimal mark and separator of thousands."""
    if language() == ENGLISH:
        return figure
    return figure.replace(",", "\N{NARROW NO-BREAK SPACE}").replace(".", ",").replace("%", "\N{NO-BREAK SPACE}%")


class Words(Mapping[str, str]):
    """English templates by id, each given in the language of whoever reads it at that moment."""

    def __init__(self, english: Mapping[str, str], own: Mapping[str, Mapping[str, str]] | None = None) -> None:
        """`own` has, for each language, translations that come before the catalogues': those of rule packs."""
        self.english, self._own = english, own or {}

    def own(self, text: str) -> str | None:
        return self._own.get(language(), {}).get(text) if self._own else None

    def __getitem__(self, key: str) -> str:
        text = self.english[key]
        return self.own(text) or translated(text, key)

    def __contains__(self, key: object) -> bool:
        return key in self.english

    def __iter__(self) -> Iterator[str]:
        return iter(self.english)

    def __len__(self) -> int:
        return len(self.english)
