"""Finds every English text that a user may read, and the catalogue that it belongs in."""

import ast
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import typer

import aarklash
from aarklash.cards.extras import Kind
from aarklash.cards.profiles import BASE_SIZE, Size
from aarklash.cli.main import app
from aarklash.editions.lookup import edition_ids, ruleset_for
from aarklash.kernel.naming import TERM, as_term

SOURCE = Path(aarklash.__file__).parent
# The first pattern that fits a text's source gives its catalogue.
_DOMAINS = {
    "club": r"club/|web/(words/)?(club|tournament|campaign)",
    "lab": r"lab/|cli/lab|web/(words/)?lab",
    "incarnation": r".*incarnation|packs/(experience|scenarios)",
    "commands": r"cli/",
    "starter": r"cards/starter/|editions/\w+/tables/",
    "page-play": r"web/words/(page|art|battle|chances|reference)",
    "page-cards": r"web/words/(builder|library|packs|editor)|printing/|packs/words",
    "page-tools": r"web/words/|companion/.*toml",
    "c3-named": r"editions/c3/named/(acheron|alahan|bran|devourers|dirz|elements)",
    "c3-named-more": r"editions/c3/named/",
    "c3-cards": r"editions/c3/(spells|miracles|belongings|themes)/",
    "c3-words": r"editions/c3/words",
    "c3-rules": r"editions/c3/|editions/skirmish/(topics|talents)/",
    "skirmish-play": r"(editions(/skirmish|/common)?|kernel)/words.toml|.*/skirmish/words/(mystic|zones|fortune)",
    "skirmish-rules": r"editions/(skirmish|common)/",
    "evo": r"editions/evo/",
    "c2-words": r"editions/c2/(words|topics)",
    "c2-rules": r"editions/c2/",
    "ragnarok-words": r"editions/ragnarok/words",
    "ragnarok-topics": r"editions/ragnarok/topics",
    "ragnarok-rules": r"editions/ragnarok/",
    "errors-cards": r"cards/",
    "errors": r"",
}
_CREATURE = re.compile(r'\b(?:(?:Profile|Weapon|replace)\(\s*(?:\w+,\s*)?name=|_creature\()"([A-Z][^"]+)"')
# So short a text may mean one thing here and another there, so its id is its context.
_SHORT = re.compile(r"[^\s{]+( [^\s{]+)?")


class Text(NamedTuple):
    english: str
    domain: str
    # For the translator: where it comes from. A message id comes first.
    note: str
    context: str = ""
    # The French cards' own name for it, from the importer's tables.
    official: str = ""
    # Whether it may be only a part of an effect's name or summary. What `tr` says never is.
    may_be_part: bool = False


def _domain(source: str) -> str:
    return next(domain for domain, pattern in _DOMAINS.items() if re.match(pattern, source))


def _files(suffix: str) -> dict[str, str]:
    paths = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob(f"*{suffix}")}
    return {name: paths[name].read_text(encoding="utf-8") for name in sorted(paths)}


def _marked() -> Iterator[Text]:
    """The literals in `N_(...)` and `tr(...)`."""
    for name, code in _files(".py").items():
        if not re.search(r"\b(N_|tr)\(", code):
            continue
        calls = [
            (node.lineno, node.col_offset, getattr(node.func, "id", ""), node.args[0].value)
            for node in ast.walk(ast.parse(code))
            if isinstance(node, ast.Call)
            and getattr(node.func, "id", "") in ("N_", "tr")
            and isinstance(node.args[0], ast.Constant)
        ]
        for *_, marker, text in sorted(calls):
            yield Text(str(text), _domain(name), name, may_be_part=marker == "N_" and name.startswith("editions/"))
        # The creatures that cards summon, and the weapons that they give.
        for text in _CREATURE.findall(code) if name.startswith("editions/") else ():
            yield Text(text, _domain(name), name)


def _names_in(data: Any) -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if key == "name":
            yield value
        elif key == "equipment":
            yield from value
        elif isinstance(value, dict | list):
            yield from _names_in(value)


def _in_data() -> Iterator[Text]:
    """Words by id, the reference's topics, and the names in starter cards and tables."""
    for name, text in _files(".toml").items():
        domain = _domain(name)
        if re.search(r"\bwords[./]", name):
            for section, texts in tomllib.loads(text).items():
                for key, english in texts.items():
                    message = f"{section}.{key}"
                    yield Text(english, domain, message, message if _SHORT.fullmatch(english) else "")
        elif re.search(r"\btopics[./]", name):
            for key, topic in tomllib.loads(text).get("topics", {}).items():
                yield Text(topic["name"], domain, f"topic.{key} (title)", f"topic.{key}")
                yield Text(topic["text"].strip(), domain, f"topic.{key}")
                yield Text(topic["group"], "names", "a heading of the reference", "group")
        elif domain == "starter":
            for english in _names_in(tomllib.loads(text)):
                yield Text(english, domain, name)


def _of_effects(homes: dict[str, str]) -> Iterator[Text]:
    """From the editions as assembled, since some names and summaries are put together from parts."""
    cards = tomllib.loads((SOURCE / "cards/french.toml").read_text(encoding="utf-8"))
    tables = {
        table: {key.casefold(): one for key, one in cards[table].items()} for table in cards if table != "figureless"
    }
    taken: dict[str, str] = {}
    for edition in edition_ids():
        domain = _domain(f"editions/{edition}/")
        for effect in sorted(ruleset_for(edition).edition.effects, key=lambda one: one.kind != "ability"):
            domain = homes.get(effect.summary) or homes.get(effect.name) or domain
            message, kind = f"effect.{effect.id}", effect.listed_as or effect.kind
            table = tables.get(kind) or tables["abilities"] | tables["words"]
            official = next(iter(table.get(effect.name.casefold(), ())), "")
            # The spell Harassment and the ability have two names in French.
            apart = taken.setdefault(effect.name, official) != official and official
            home = "names" if kind == "ability" or (official and not apart) else domain
            yield Text(effect.name, home, f"{message} ({kind}, name)", message if apart else "", official)
            figures = getattr(effect.card, "texts", {}).values()
            for text in (effect.summary, effect.lacks.rstrip("."), *(ask.label for ask in effect.asks), *figures):
                yield Text(text, domain, f"{message} ({edition} {kind})")
            yield Text(effect.group, "names", "a heading of the reference", "group")
    for english, names in cards["abilities"].items():
        if english not in taken:
            yield Text(english, "names", "an ability on imported cards", official=names[0])
    for part in ("words", "roles", "elements", "ranks", "alliances", "paths", "cults", "peoples"):
        for key, names in cards[part].items():
            official = names[0] if names and part != "peoples" else ""
            yield Text(as_term(key), "names", f"on a card, one of the {part}", TERM, official)
    for key in (*Size, *BASE_SIZE):
        yield Text(as_term(key), "names", "on a card, a Size or a base", TERM)
    for key in (*Kind, "unaligned"):
        yield Text(as_term(key), "names", "a kind of card, or the people of one that has none", TERM)
    for key in ("none", "unhurt", "stunned", "light", "serious", "critical", "killed"):
        yield Text(as_term(key), "names", "in a table of odds", "outcome")
    for key in ("light", "heavy"):
        yield Text(as_term(key), "names", "a calibre", "artillery")
    for english, names in cards["characteristics"].items():
        yield Text(english, "names", "a characteristic", official=next(iter(names), english))


def _help(command: Any, path: str) -> Iterator[Text]:
    for text in (command.help, *(getattr(param, "help", "") for param in command.params)):
        yield Text(text or "", "lab" if path.startswith("aarklash lab") else "commands", f"{path} --help")
    for name, one in getattr(command, "commands", {}).items():
        yield from _help(one, f"{path} {name}")


def _is_part(text: str, wholes: str) -> bool:
    """Whether it only serves to make up the names and summaries of effects, which are translated whole."""
    if text.endswith("/X"):
        return f"\n{text[:-2]}\n" in wholes
    if len(text) < 30 and "{" not in text:
        return False
    pieces = re.split(r"\{[^{}]*\}", text)
    return all(piece in wholes for piece in pieces) and bool(re.search(".+".join(map(re.escape, pieces)), wholes))


def texts() -> list[Text]:
    """A text may come several times. It belongs in the catalogue of the first."""
    marked = list(_marked())
    effects = list(_of_effects({one.english: one.domain for one in reversed(marked)}))
    wholes = {one.english for one in effects}
    joined = "\n".join(["", *wholes, ""])
    others = [
        one for one in marked if one.english not in wholes and not (one.may_be_part and _is_part(one.english, joined))
    ]
    found = [*effects, *_in_data(), *others, *_help(typer.main.get_command(app), "aarklash")]
    found.sort(key=lambda one: one.domain != "names")
    # A text with no word may still have a mark that French spaces otherwise.
    return [one for one in found if re.search(r"[^\W\d]|[:;] ", re.sub(r"\{[^{}]*\}", "", one.english))]
