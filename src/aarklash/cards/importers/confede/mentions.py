"""Cutting the free text of a card into its mentions."""

import re

from aarklash.cards.french import english_abilities

_GROUP = re.compile(r"\(([^()]*)\)")
# A comma or a full stop between digits is a decimal mark.
_MENTION = re.compile(r"(?:\([^()]*\)|(?<=\d)[.,](?=\d)|(?<=\d), (?=5 ?(?:[.,;]|$))|[^.,;])+")


def mentions(text: str) -> list[str]:
    """What is between commas and full stops. Parentheses stay with what they follow."""
    found = (re.sub(r"(?<=\d), 5$", ",5", one.strip()) for one in _MENTION.findall(text))
    return [one for one in found if one.strip(" -")]


def printed_and_implied(text: str) -> tuple[list[str], list[str]]:
    """Parentheses hold abilities that a fighter has by right, unless they only qualify the mention before them."""
    if text.count("(") > text.count(")"):
        text += ")"
    elif text.count("(") < text.count(")"):
        stop = text.rfind(". ", 0, text.rfind(")")) + 1
        text = f"{text[:stop]}({text[stop:]}"
    implied: list[str] = []

    def lift(group: re.Match[str]) -> str:
        inner = mentions(group[1])
        if text[: group.start()].rstrip()[-1:] not in ("", ".", ",") and not any(map(english_abilities, inner)):
            return group[0]
        implied.extend(inner)
        return "."

    return mentions(_GROUP.sub(lift, text)), implied
