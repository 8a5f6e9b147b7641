"""Findings as files: CSV, and one HTML page that needs nothing else."""

import csv
import re
from html import escape
from importlib.resources import files
from io import StringIO

from aarklash.kernel.language import language
from aarklash.kernel.terminal import plain
from aarklash.lab.figures import Node, drawn, node
from aarklash.lab.findings import Figure, Findings
from aarklash.lab.wording import say

_HEADINGS = ("section", "id", "name", "column", "unit", "games", "value", "low", "high", "verdict")
_FACTS = ("cost", "slain", "lost")
# Where a cell may begin: a French spreadsheet parts them at semicolons, whatever the quotes say.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@'])""")
_PAGE = """
:root { color-scheme: light dark; font: 15px / 1.4 system-ui, sans-serif; }
body { max-width: 75rem; padding: 1rem; margin: 0 auto; color: light-dark(#261e14, #efe6d3);
  background: light-dark(#e4d8bd, #161310); }
main { display: flex; flex-direction: column; gap: 1rem; }
h1, h2 { margin: 0; font-family: Palatino, Georgia, serif; overflow-wrap: anywhere; }
h2 { font-size: 1.2rem; }
p { margin: 0; }
"""


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula. A negative number needs none."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def as_csv(found: Findings) -> str:
    """A line for each figure. The mark at its start makes Excel read UTF-8."""

    def line(place: tuple[str, ...], one: Figure, facts: dict[str, float]) -> list[object]:
        numbers = (one.games, one.value, one.low, one.high, one.verdict, *map(facts.get, _FACTS))
        return [*place, *numbers, found.bot, found.edition, found.seed]

    lines = [
        line((one.id, row.id, row.name, "", one.unit), row.figure, row.facts)
        for one in found.charts
        for row in one.rows
    ]
    for grid in found.grids:
        for (key, name), cells in zip(grid.rows, grid.cells, strict=True):
            for (column, _), cell in zip(grid.columns, cells, strict=True):
                if cell:
                    lines.append(line((grid.id, key, name, column, "score"), cell, {}))
    out = StringIO()
    csv.writer(out).writerows([(*_HEADINGS, *_FACTS, "bot", "edition", "seed"), *(map(_as_text, one) for one in lines)])
    return "\ufeff" + out.getvalue()


def chart_styles() -> str:
    return files("aarklash.lab").joinpath("charts.css").read_text(encoding="utf-8")


def _markup(part: Node | str) -> str:
    if isinstance(part, str):
        return escape(plain(part))
    attributes = "".join(f' {key}="{_markup(value)}"' for key, value in part.attributes.items())
    return f"<{part.tag}{attributes}>{''.join(map(_markup, part.children))}</{part.tag}>"


def as_html(found: Findings) -> str:
    body = node("main", node("h1", found.title), *drawn(found), node("p", say("lab.made-by"), class_="lab-note"))
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{_markup(found.title)}</title>\n<style>{_PAGE}{chart_styles()}</style>\n</head>\n"
        f"<body>\n{_markup(body)}\n</body>\n</html>\n"
    )
