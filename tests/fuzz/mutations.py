"""Changes that keep a file's syntax, so that most of them get past its parser."""

import json
import re
import tomllib
from copy import deepcopy
from xml.etree import ElementTree

NUMBERS = (0, 1, 2, 3, -1, 6, 20, 99, 100, 200, 500, 1000, 9999, 10**9, 2**63, -(2**63), 0.001, 0.5, 12.5, 1e308)
TEXTS = (
    *(
        "",
        " ",
        "-",
        "0",
        "-1",
        "99",
        "1e9",
        ".5",
        "9" * 5000,
        "\u0663",
        "\xb2",
        "X",
        "/X",
        "/",
        "/0",
        "/99",
        "/-1",
        "/2.5",
    ),
    *('"', "\\", "'", "(", ")", "[", "]", ":", ";", ",", "\n", "\t", "{", "{0}", "%s", "=1+1", "<b>", "&amp;", "\x1b"),
    *("\xe9", "e\u0301", "\u0130", "\ufdfa", "\U0001f409", "\u202e", "con", "../x", "a" * 201, "true", "yes", "total"),
    *("c3", "evo", "c2", "ragnarok", "line 999", '{"facts": 1}', '{"people": 1}', "More", "Given", "Affiliation"),
)
ODD = (True, False, None, [], {}, [[]], [{}], float("nan"), float("inf"))
TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


class Mutator:
    """It borrows from the seeds: the values that each key has had, and the words of every text."""

    def __init__(self, rng, words=()):
        self.rng, self.words, self.values = rng, [*words], {"name": ["Guard"]}

    def learn(self, tree):
        if isinstance(tree, str):
            self.words += [tree[:200], *re.findall(r"[^\W\d]{3,}", tree)[:200]]
        for key, value in _children(tree):
            if isinstance(key, str):
                self.values.setdefault(key, []).append(value)
            self.learn(value)

    def text(self, text):
        rng = self.rng
        parts = text.splitlines(keepends=True) if "\n" in text and rng.random() < 0.2 else TOKEN.findall(text)
        at = rng.randrange(len(parts) + 1)
        end = at + rng.choice((0, 1, 1, 1, 2, 5))
        new = rng.choice(
            (rng.choice(TEXTS), rng.choice(self.words), str(rng.choice(NUMBERS)), rng.choice(parts or [""]))
        )
        return "".join([*parts[:at], new * rng.choice((0, 1, 1, 1, 1, 1, 2, 30)), *parts[end:]])

    def tree(self, tree, key=None):
        """JSON or TOML, with one change at any depth."""
        rng, children = self.rng, _children(tree)
        if children and (key is None or rng.random() < 0.85):
            # Larger parts are likelier.
            inner, value = rng.choices(children, [1 + len(_children(one)) ** 0.7 for _, one in children])[0]
            copy = tree.copy()
            copy[inner] = self.tree(value, inner if isinstance(inner, str) else key or "")
            return copy
        draw = rng.random()
        if draw < 0.2 and key in self.values:
            return rng.choice(self.values[key])
        if draw > 0.94:
            return rng.choice((*ODD, *NUMBERS[:4], *TEXTS[:4]))
        if isinstance(tree, dict):
            if tree and draw < 0.55:
                gone = rng.choice(list(tree))
                moved = {self.text(gone): tree[gone]} if draw < 0.35 else {}
                return {name: one for name, one in tree.items() if name != gone} | moved
            return tree | {(name := rng.choice(list(self.values))): rng.choice(self.values[name])}
        if isinstance(tree, list):
            at = rng.randrange(len(tree) + 1)
            return [*tree[:at], *tree[at : at + 1] * rng.choice((0, 0, 2, 21)), *tree[at + 1 :]]
        if isinstance(tree, str):
            return rng.choice(self.words) if draw < 0.45 else self.text(tree)
        return not tree if isinstance(tree, bool) else rng.choice(NUMBERS)

    def element(self, root):
        rng, root = self.rng, deepcopy(root)
        elements = list(root.iter())
        one, other, draw = rng.choice(elements), rng.choice(elements), rng.random()
        if draw < 0.45 and one.attrib:
            key = rng.choice(list(one.attrib))
            same = [each.get(name) for each in elements for name in (key, "id") if each.get(name)]
            one.set(key, rng.choice(same) if same and draw < 0.2 else self.text(one.get(key)))
        elif draw < 0.5 and one.attrib:
            del one.attrib[rng.choice(list(one.attrib))]
        elif draw < 0.8:
            one = rng.choice([each for each in elements if (each.text or "").strip()] or elements)
            one.text = self.text(one.text or "")
        elif draw < 0.87 and len(one):
            one.remove(rng.choice(one))
        else:
            one.append(deepcopy(other))
        return root

    def bytes(self, data):
        at = self.rng.randrange(len(data) + 1)
        new = self.rng.choice((b"", b"\0", b"\xff\xff", b"\xff" * 4, self.rng.randbytes(1)))
        return data[:at] + new + data[at + (len(new) or self.rng.choice((1, 10, len(data)))) :]

    def learn_file(self, data):
        kind, parsed = _parsed(data)
        self.learn(parsed if kind != "xml" else [[one.text or "", *one.attrib.values()] for one in parsed.iter()])

    def file(self, data):
        kind, parsed = _parsed(data)
        draw = self.rng.random()
        if kind == "bytes" or draw < 0.03:
            return self.bytes(data)
        if draw < 0.08:
            kind, parsed = "text", data.decode()
        change = {"text": self.text, "xml": self.element}.get(kind, self.tree)
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            parsed = change(parsed)
        if kind == "xml":
            return ElementTree.tostring(parsed)
        return {"text": str, "json": json.dumps, "toml": as_toml}[kind](parsed).encode(errors="replace")


def _children(tree):
    return list(tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ())


def _parsed(data):
    try:
        text = data.decode()
    except UnicodeError:
        return "bytes", None
    kind, parse = {"{": ("json", json.loads), "<": ("xml", ElementTree.fromstring)}.get(
        text[:1], ("toml", tomllib.loads)
    )
    try:
        return kind, parse(data if kind == "xml" else text)
    except (ValueError, SyntaxError, RecursionError, LookupError):
        return "text", text


def as_toml(tree):
    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(pairs(value)) + "}"
        if isinstance(value, list):
            return f"[{', '.join(map(inline, value))}]"
        return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False, default=str)

    def pairs(table):
        named = ((key if re.fullmatch("[a-z_-]+", key) else inline(key), one) for key, one in table.items())
        return [f"{key} = {inline(one)}" for key, one in named if one is not None]

    return "\n".join(pairs(tree)) if isinstance(tree, dict) else inline(tree)
