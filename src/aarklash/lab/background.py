"""A study in a process of its own, at a low priority. It saves and ends when its standard input is closed."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread


def main(path: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    begun, closed = Event(), Event()

    def listen() -> None:
        os.read(0, 1)
        closed.set()
        if not begun.is_set():
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    # Imported once the priority is low.
    from aarklash.kernel.errors import BadInput
    from aarklash.lab.pools import cores, processes
    from aarklash.lab.running import Run
    from aarklash.lab.simulation import GameFailed
    from aarklash.lab.study import read_study

    begun.set()
    # The study's file says what went wrong.
    with suppress(BadInput, GameFailed), processes(cores()) as pool:
        Run(read_study(path), path).play(pool, lambda study: not closed.is_set())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
