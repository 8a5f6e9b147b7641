"""BattleScribe's XML and New Recruit's JSON as one kind of tree, within limits."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from aarklash.cards.importers.bundles import File
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text
from aarklash.kernel.language import tr

MOST_BYTES = 32 * 2**20
MOST_ELEMENTS = 500_000
MOST_DEPTH = 100
_ROOTS = ("gameSystem", "catalogue", "roster")
_SUFFIXES = (".gst", ".cat", ".ros", ".gstz", ".catz", ".rosz")
_XML = re.compile(rf"<(?:\w{{1,20}}:|!DOCTYPE\s+)?(?:{'|'.join(_ROOTS)})[\s>/\[]")
_JSON = re.compile(rf'"(?:{"|".join(_ROOTS)})"\s*:\s*{{')


@lru_cache(maxsize=4096)
def _tidy(name: str) -> str:
    return " ".join(re.sub(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]", " ", name).split())[:150].strip()


@dataclass(eq=False, slots=True)
class Node:
    """An element. Its children are under the name of their list, such as "selections"."""

    tag: str
    place: str
    values: dict[str, str]
    lists: dict[str, list["Node"]] = field(default_factory=dict)

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    @property
    def name(self) -> str:
        return _tidy(self["name"][:400])

    def says(self, key: str) -> bool:
        """The schema's booleans may also be 1 and 0."""
        return self[key].strip() in ("true", "1")

    def each(self, *lists: str) -> list["Node"]:
        if len(lists) == 1:
            return self.lists.get(lists[0], [])
        return [child for name in lists for child in self.lists.get(name, ())]

    def descendants(self) -> Iterator["Node"]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.each(*node.lists))


@dataclass(eq=False)
class Tree:
    """A game system, a catalogue or a roster."""

    file: File
    root: Node


def trees_in(files: Sequence[File]) -> list[Tree]:
    trees, builder = [], _Builder()
    for file in files:
        # Without its zero bytes, UTF-16 reads as ASCII.
        head = file.data[:65536].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
        is_json = head.startswith("{") and _JSON.search(head)
        if is_json or (head.startswith("<") and _XML.search(head)) or file.suffix in _SUFFIXES:
            text = decode_text(file.data, file.place, MOST_BYTES).lstrip("\ufeff").replace("\xa0", " ")
            root = (builder.from_json if is_json else builder.from_xml)(text, file.place)
            if root and root.tag in _ROOTS:
                trees.append(Tree(file, root))
            elif file.suffix in _SUFFIXES:
                raise BadInput(tr("{place}: not a BattleScribe game system, catalogue or roster", place=file.place))
    return trees


class _Builder:
    """The XML parser's target. It counts the elements of every file of an import together."""

    def __init__(self) -> None:
        self._elements = 0
        self._open: list[tuple[Node, list[Node], list[str]]] = []
        self._place = ""
        self._expat: Any = None
        self._blank_lines = 0

    def _admit(self, depth: int, elements: int = 1) -> None:
        self._elements += elements
        if self._elements > MOST_ELEMENTS:
            raise BadInput(tr("{place}: past the limit of {limit:,} elements", place=self._place, limit=MOST_ELEMENTS))
        if depth > MOST_DEPTH:
            raise BadInput(tr("{place}: nested deeper than the limit of {limit}", place=self._place, limit=MOST_DEPTH))

    def from_xml(self, text: str, place: str) -> Node | None:
        from xml.parsers.expat import ErrorString

        from defusedxml import DefusedXmlException  # slow to import
        from defusedxml.ElementTree import DefusedXMLParser, ParseError

        self._place, body = place, text.lstrip()
        self._blank_lines = text.count("\n", 0, len(text) - len(body))
        if (least := body.count("<") - body.count("</")) > MOST_ELEMENTS:
            self._admit(0, least)
        found: list[Node] = []
        self._open = [(Node("", place, {}), found, [])]
        parser: Any = DefusedXMLParser(target=self, forbid_dtd=True)  # type: ignore[arg-type, unused-ignore]
        self._expat = parser.parser
        try:
            parser.feed(body)
            parser.close()
        except DefusedXmlException:
            raise BadInput(
                tr("{place}: has a DTD or XML entities, which BattleScribe never writes", place=place)
            ) from None
        except ParseError as error:
            line = error.position[0] + self._blank_lines
            raise BadInput(
                tr(
                    "{place}, line {line}: not valid XML: {cause}",
                    place=place,
                    line=line,
                    cause=cause_of(ErrorString(error.code)),
                )
            ) from None
        return found[0]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._admit(len(self._open))
        place = tr(
            "{place}, line {number}", place=self._place, number=self._expat.CurrentLineNumber + self._blank_lines
        )
        self._open.append((Node(tag.rpartition("}")[2], place, attributes), [], []))

    def data(self, text: str) -> None:
        self._open[-1][2].append(text)

    def end(self, tag: str) -> None:
        node, children, text = self._open.pop()
        parent, siblings, _ = self._open[-1]
        words = "".join(text).strip()
        # Elements and their lists alternate, from the root down.
        if len(self._open) % 2:
            node.values["$text"] = words
            siblings.append(node)
        elif children:
            parent.lists.setdefault(node.tag, []).extend(children)
        elif words:
            parent.values[node.tag] = words

    def from_json(self, text: str, place: str) -> Node | None:
        self._place = place
        if (least := text.count("{") + text.count("[")) > MOST_ELEMENTS:
            self._admit(0, least)
        try:
            data = json.loads(text)
        except RecursionError:
            raise BadInput(
                tr("{place}: nested deeper than the limit of {limit}", place=place, limit=MOST_DEPTH)
            ) from None
        except json.JSONDecodeError as error:
            raise BadInput(
                tr(
                    "{place}, line {line}: not valid JSON: {cause}",
                    place=place,
                    line=error.lineno,
                    cause=cause_of(error.msg),
                )
            ) from None
        except ValueError:
            raise BadInput(tr("{place}: not valid JSON: a number is too long", place=place)) from None
        tag = next((tag for tag in _ROOTS if isinstance(data.get(tag), dict)), None)
        return self._from_object(tag, data[tag], place, 1) if tag else None

    def _from_object(self, tag: str, data: dict[str, Any], place: str, depth: int) -> Node:
        self._admit(depth)
        node = Node(tag, place, {})
        for written, value in data.items():
            key = _whole(written)
            single = re.sub(r"ies$", "y", key).removesuffix("s")
            if isinstance(value, dict):
                value = value.get(single, value.get("$text"))
            if isinstance(value, list | dict):
                for number, item in enumerate(value if isinstance(value, list) else [value], 1):
                    step = f"{key[:40]}[{number}]"
                    inner = place + (tr(", at {key}", key=step) if depth == 1 else f".{step}")
                    inner = inner if len(inner) < len(self._place) + 300 else f"{self._place}, \u2026{inner[-250:]}"
                    if isinstance(item, dict):
                        node.lists.setdefault(key, []).append(self._from_object(single, item, inner, depth + 2))
                    elif key in ("forces", "selections"):
                        raise BadInput(tr("{inner}: expected a {single}", inner=inner, single=single))
            elif value is not None:
                node.values[key] = _whole(value if isinstance(value, str) else json.dumps(value)).strip()
        return node


def _whole(text: str) -> str:
    """JSON can spell half of a character, which no file could store."""
    return text.encode(errors="replace").decode()
