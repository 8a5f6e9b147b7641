"""Findings as a tree of elements. The report writes it as HTML and the page builds it, so each chart is drawn once."""

from math import ceil
from typing import NamedTuple

from aarklash.lab.findings import Chart, Figure, Findings, Grid, amount, span
from aarklash.lab.wording import say

# More columns than this are headed by their numbers, where the rows have the same.
_NAMED_COLUMNS = 3
_SHADES = 4


class Node(NamedTuple):
    """A string among the children is always text."""

    tag: str
    attributes: dict[str, str]
    children: list["Node | str"]


def node(tag: str, *children: "Node | str", **attributes: object) -> Node:
    named = {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()}
    return Node(tag, named, list(children))


def drawn(found: Findings) -> list[Node]:
    verdict = node("p", found.status, class_="lab-status", data_clear=str(found.clear).lower())
    parts = [node("section", verdict, *(node("p", line) for line in found.answer), class_="lab-part lab-answer")]
    if found.army:
        parts.append(_listing("lab.found", found.army))
    parts += [*map(_chart, found.charts), *map(_grid, found.grids)]
    if found.warnings:
        parts.append(_listing("lab.warnings", found.warnings))
    return [*parts, _listing("lab.evidence", found.evidence)]


def _listing(heading: str, lines: list[str]) -> Node:
    return node("section", node("h2", say(heading)), node("ul", *(node("li", one) for one in lines)), class_="lab-part")


def _part(one: Chart | Grid, table: Node) -> Node:
    scroller = node("div", table, class_="lab-scroll", tabindex=0, role="group", aria_label=one.title)
    return node(
        "section",
        node("h2", one.title),
        node("p", one.note, class_="lab-note"),
        scroller,
        class_="lab-part",
        data_part=one.id,
    )


def _axis(chart: Chart) -> tuple[float, float]:
    if chart.unit == "score":
        return 0.0, 1.0
    ends = [abs(end) for row in chart.rows for end in (row.figure.low, row.figure.value, row.figure.high or 0)]
    if chart.unit == "change":
        reach = max(ceil(max(ends) * 10), 1) / 10
        return -reach, reach
    return 0.0, float(ceil(max(*ends, 2 * chart.mark, 1)))


def _chart(chart: Chart) -> Node:
    least, most = _axis(chart)

    def at(value: float) -> str:
        return f"{2 + 96 * (value - least) / (most - least):.1f}%"

    def plot(one: Figure) -> Node:
        end = at(most if one.high is None else one.high)
        return node(
            "svg",
            node("line", x1=at(least), x2=at(most), y1="50%", y2="50%", class_="lab-track"),
            node("line", x1=at(chart.mark), x2=at(chart.mark), y1=0, y2="100%", class_="lab-mark"),
            node("line", x1=at(one.low), x2=end, y1="50%", y2="50%", class_="lab-span"),
            node("circle", cx=at(one.value), cy="50%", r=5),
            aria_hidden="true",
        )

    ticks = [
        node("text", amount(value, chart.unit), x=at(value), y="70%", text_anchor=anchor)
        for value, anchor in ((least, "start"), (chart.mark, "middle"), (most, "end"))
    ]
    facts = list(chart.rows[0].facts)
    headings = [
        node("th", say("column.name"), scope="col"),
        node("td", node("svg", *ticks, aria_hidden="true"), class_="lab-plot"),
        *(
            node("th", say(f"column.{key}"), scope="col")
            for key in (chart.unit, "interval", "verdict", "games", *facts)
        ),
    ]
    rows = [
        node(
            "tr",
            node("th", row.name, scope="row"),
            node("td", plot(row.figure), class_="lab-plot"),
            node("td", node("strong", amount(row.figure.value, chart.unit))),
            node("td", span(row.figure, chart.unit)),
            node("td", say(f"verdict-{chart.unit}.{row.figure.verdict}"), class_="lab-verdict"),
            node("td", str(row.figure.games), data_label=say("column.games")),
            *(node("td", amount(row.facts[key], "points"), data_label=say(f"column.{key}")) for key in facts),
            data_verdict=row.figure.verdict,
        )
        for row in chart.rows
    ]
    return _part(chart, node("table", node("thead", node("tr", *headings)), node("tbody", *rows), class_="lab-chart"))


def is_numbered(grid: Grid) -> bool:
    return grid.rows == grid.columns and len(grid.columns) > _NAMED_COLUMNS


def starred(one: Figure) -> str:
    return amount(one.value, "score") + "*" * (one.verdict in ("above", "below"))


def _grid(grid: Grid) -> Node:
    numbered = is_numbered(grid)

    def cell(one: Figure | None, row: str, column: str) -> Node:
        if one is None:
            return node("td")
        shade = max(min(round((one.value - 0.5) * 10), _SHADES), -_SHADES)
        facts = {"value": amount(one.value, "score"), "span": span(one, "score"), "games": one.games}
        bounds = f"{100 * one.low:.0f}\u2013{100 * (one.high or 0):.0f}"
        told = say("lab.cell", row=row, column=column, **facts)
        return node("td", starred(one), node("small", bounds), data_shade=shade, title=told)

    headings = [
        node("th", str(number) if numbered else name, scope="col", title=name)
        for number, (_, name) in enumerate(grid.columns, 1)
    ]
    rows = [
        node(
            "tr",
            node("th", f"{number}. {name}" if numbered else name, scope="row"),
            *(cell(one, name, column) for one, (_, column) in zip(cells, grid.columns, strict=True)),
        )
        for number, ((_, name), cells) in enumerate(zip(grid.rows, grid.cells, strict=True), 1)
    ]
    head = node("thead", node("tr", node("td"), *headings))
    return _part(grid, node("table", head, node("tbody", *rows), class_="lab-grid"))
