"""Printing. Names come from users' files, so they are never read as markup or as terminal codes."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from errno import EINVAL, EPIPE
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TextIO

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.terminal import plain


def prepare_streams() -> None:
    """Windows would write to a file or a pipe in cp1252, which lacks even some of French."""
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, TextIOWrapper):
            its_own = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if its_own else "utf-8", errors="replace")


def give_up(stream: TextIO) -> None:
    """Or Python would try again as it ends, and tell of that with a traceback."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        give_up(sys.stdout)
        # Windows tells of a closed pipe with EINVAL.
        cause = tr("its reader has closed the pipe") if error.errno in (EPIPE, EINVAL) else cause_of(error)
        raise BadInput(tr("the output cannot be written: {cause}", cause=cause)) from None


def show(text: str) -> None:
    with _writing():
        print(plain(text))


def show_prose(text: str) -> None:
    """A terminal would break its lines in the middle of a word."""
    import shutil
    import textwrap

    show(textwrap.fill(plain(text), shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else text)


def show_json(value: Any, indent: int | None = None) -> None:
    show(json.dumps(value, indent=indent))


def show_file(text: str) -> None:
    """Sent to a file, it is UTF-8 and has its own line ends, on any system."""
    if sys.stdout.isatty():
        show(text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n"))
        return
    with _writing():
        sys.stdout.buffer.write(text.encode(errors="replace"))


def complain(text: str) -> None:
    try:
        print(plain(text), file=sys.stderr, flush=True)
    except OSError:
        give_up(sys.stderr)


def warn(*warnings: object) -> None:
    for warning in warnings:
        complain(tr("warning: {text}", text=warning))


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, figures: bool = False) -> None:
    """With `figures`, the cells after the first of each row are set to the right, and do not wrap."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    class Screen(Console):
        def on_broken_pipe(self) -> None:
            raise  # in place of ending with the status of an illegal army

    table = Table(box=SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0) if figures else (0, 1))
    head, *lines = ([Text(plain(str(cell))) for cell in row] for row in (headings, *rows))
    screen = Screen()
    roomy = sum(max(map(len, column)) + 2 for column in zip(head, *lines, strict=True)) <= screen.width
    for place, heading in enumerate(head):
        if figures and place:
            widest = max(map(len, [*heading.plain.split(), *(line[place].plain for line in lines)]), default=0)
            table.add_column(heading, justify="right", width=None if roomy else min(widest, 18), overflow="fold")
        else:
            table.add_column(heading, overflow="fold")
    for line in lines:
        table.add_row(*line)
    with _writing():
        screen.print(table)


@contextmanager
def progress(label: str, done: int, total: int, *, logged: bool = False) -> Iterator[Callable[[int, int], None]]:
    """A bar, which is told what is done and the total. If it is `logged`, a file gets a line for each tenth."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, tenths = Console(stderr=True), 10 * done // total
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total, completed=done)

        def update(done: int, total: int) -> None:
            nonlocal tenths
            if console.is_terminal:
                bar.update(task, completed=done, total=total)
            elif logged and tenths < 10 * done // total:
                tenths = 10 * done // total
                complain(tr("{played} of at most {most} {most:game|games}", played=done, most=total))

        yield update
