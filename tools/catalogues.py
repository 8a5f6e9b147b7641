"""Brings the catalogues up to date with the source: `python -m tools.catalogues`."""

import re
from io import BytesIO

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from aarklash.kernel.language import CATALOGUES, ENGLISH, LANGUAGES
from tools.texts import Text, texts

# A context, which may be empty, and an English text.
Key = tuple[str, str]
_MOST_NOTES = 3
_HEADER = r"""# Aarklash: {name}. The translation is model-made: see docs/translating.md.
msgid ""
msgstr ""
"Language: {code}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def held(code: str) -> dict[Key, Message]:
    found: dict[Key, Message] = {}
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open("rb") as file:
            found |= {(one.context or "", str(one.id)): one for one in read_po(file, abort_invalid=True) if one.id}
    return found


def wanted(old: dict[Key, Message]) -> dict[Key, list[Text]]:
    """Each entry with its uses. One that a translator has set apart, with a message id as its context, stays apart."""
    entries: dict[Key, list[Text]] = {}
    for text in texts():
        entries.setdefault((text.context, text.english), []).append(text)
        if not text.context and (apart := (text.note.split()[0], text.english)) in old:
            entries.setdefault(apart, []).append(text._replace(official=""))
    return entries


def update(code: str) -> None:
    old, domains = held(code), dict[str, Catalog]()
    for (context, english), uses in wanted(old).items():
        before = old.get((context, english), Message(english))
        official = uses[0].official if code == "fr" else ""
        notes = [note for note in dict.fromkeys(one.note for one in uses) if note != context][:_MOST_NOTES]
        entry = domains.setdefault(uses[0].domain, Catalog()).add(
            english, official or before.string, auto_comments=notes, context=context or None
        )
        # Babel takes "50% of" for a format.
        entry.flags = before.flags & {"fuzzy"}
    for path in (CATALOGUES / code).glob("*.po"):
        if path.stem not in domains:
            path.unlink()
    for domain, catalog in sorted(domains.items()):
        write_po(body := BytesIO(), catalog, width=0, omit_header=True)
        text = _HEADER.format(name=LANGUAGES[code], code=code) + re.sub(r"\n+\Z", "\n", body.getvalue().decode())
        (CATALOGUES / code).mkdir(exist_ok=True)
        (CATALOGUES / code / f"{domain}.po").write_bytes(text.encode())
        missing = sum(not one.string for one in catalog if one.id)
        print(f"{code}/{domain}.po: {len(catalog)} entries, {missing} to translate")


if __name__ == "__main__":
    for code in LANGUAGES:
        if code != ENGLISH:
            update(code)
