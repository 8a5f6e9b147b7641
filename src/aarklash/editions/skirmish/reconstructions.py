"""Figures that the book has lost. Ours are guesses, so a user's file may replace them."""

from codecs import BOM_UTF8
from functools import cache
from pathlib import Path

from aarklash.editions.skirmish.table import Table
from aarklash.kernel.documents import MOST_BYTES, Document, Place
from aarklash.kernel.folders import home
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.messages import data_files

FILE = "reconstructions.toml"
_LENGTHS = ("template",)
_MOST_CM = 50


@cache
def _ours() -> dict[str, tuple[float, ...]]:
    return {
        name: tuple(figures) for name, figures in data_files("aarklash.editions.skirmish", "reconstructions")[0].items()
    }


def reconstructed(table: Table, name: str) -> tuple[float, ...]:
    own = table.edition.house.figures.get(name) or dict(table.setup.reconstructions).get(name, ())
    return own if len(own) == len(_ours()[name]) else _ours()[name]


def _is_blank(path: Path) -> bool:
    """A user who takes out his last line is back to our figures. Any other trouble is for the reader to name."""
    try:
        return path.stat().st_size <= MOST_BYTES and not path.read_bytes().removeprefix(BOM_UTF8).strip()
    except OSError:
        return False


def users_reconstructions(path: Path | None = None) -> tuple[tuple[str, tuple[float, ...]], ...]:
    """What the user's file replaces, if there is one."""
    path = path or home() / FILE
    if not path.exists() or _is_blank(path):
        return ()
    document = Document(path)
    return tuple((name, read_figures(document, (name,), written)) for name, written in document.data.items())


def read_figures(document: Document, place: Place, written: object) -> tuple[float, ...]:
    """The figures of the key that `place` ends in."""
    name = str(place[-1])
    if name not in _ours():
        document.fail(
            place,
            tr(
                "unknown key{hint}",
                hint=did_you_mean(name, _ours()) or tr("; there are {names}", names=", ".join(_ours())),
            ),
        )
    figures = document.convert(written if isinstance(written, list) else [written], tuple[float, ...], place)
    if len(figures) != len(_ours()[name]):
        count = tr("{count} figures", count=len(_ours()[name])) if len(_ours()[name]) > 1 else tr("one figure")
        document.fail(place, tr("takes {count}, as in {ours}", count=count, ours=list(_ours()[name])))
    if name in _LENGTHS and not all(0 < figure <= _MOST_CM for figure in figures):
        document.fail(place, tr("a length is over 0 and at most {limit} cm", limit=_MOST_CM))
    if name not in _LENGTHS and not all(figure in range(1, 7) for figure in figures):
        document.fail(place, tr("a die's face is a whole number from 1 to 6"))
    return figures
