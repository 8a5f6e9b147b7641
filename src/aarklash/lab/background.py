"""A study in a process of its own, at a low priority. It saves and ends when its standard input is closed."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from threading import Event, Thread

_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def _step_back() -> None:
    """Its workers inherit the priority."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)


def _take_input() -> int:
    """On Windows, a process or a library that starts hangs while another thread is reading its standard input."""
    taken = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return taken


def main(path: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _step_back()
    begun, closed, told = Event(), Event(), _take_input()

    def listen() -> None:
        os.read(told, 1)
        closed.set()
        if not begun.is_set():
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    # Imported once the priority is low.
    from aarklash.kernel.errors import BadInput
    from aarklash.lab.crew import processes
    from aarklash.lab.jobs import GameFailed
    from aarklash.lab.pools import cores
    from aarklash.lab.running import Run
    from aarklash.lab.study_files import read_study

    begun.set()
    try:
        with processes(cores()) as pool:
            Run(read_study(path), path).play(pool, lambda study: not closed.is_set())
    except (BadInput, GameFailed) as error:
        # The study's file says so too, unless it is what cannot be written.
        sys.exit(str(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
