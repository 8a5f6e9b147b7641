"""The studies of the data folder, as the server sees them. One runs at a time, in processes of its own."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from aarklash.bots import BOTS
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import delete_file
from aarklash.kernel.language import language
from aarklash.lab.figures import drawn
from aarklash.lab.kinds import findings, summary
from aarklash.lab.running import check_grounds, extended
from aarklash.lab.study import Study
from aarklash.lab.study_files import keep_new, read_study, study_files, write_study
from aarklash.rooms.charter import Denied
from aarklash.web.wording import page_words

# How long a study may take to save and end, once it is told to.
_GRACE = 10


def _stamp(path: Path) -> tuple[int, ...]:
    """Each save is a new file."""
    try:
        facts = path.stat()
    except OSError:
        raise Denied("no-such-choice", name=path.stem) from None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


@lru_cache(maxsize=1024)
def _line(path: Path, stamp: tuple[int, ...], reader: str) -> dict[str, Any]:
    return summary(read_study(path))


@lru_cache(maxsize=8)
def _shown(path: Path, stamp: tuple[int, ...], reader: str) -> dict[str, Any]:
    study = read_study(path)
    found = findings(study)
    facts = {"games_each": study.games, "trouble": study.trouble, "resumable": study.bot in BOTS}
    return summary(study) | facts | {"findings": Raw(json.encode(found)), "drawn": Raw(json.encode(drawn(found)))}


class Bench:
    def __init__(self) -> None:
        self._lock = RLock()
        self._key = ""
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> str | None:
        process = self._process
        return self._key if process and process.poll() is None else None

    def path(self, key: str) -> Path:
        if (path := study_files().get(key)) is None:
            raise Denied("no-such-choice", name=key)
        return path

    def listing(self) -> dict[str, Any]:
        lines, errors, running = [], [], self.running
        for key, path in study_files().items():
            try:
                with suppress(Denied):  # deleted meanwhile
                    stamp = _stamp(path)
                    lines.append((stamp, {"id": key, "running": key == running, **_line(path, stamp, language())}))
            except BadInput as error:
                errors.append(str(error))
        return {"studies": [line for _, line in sorted(lines, key=lambda one: one[0], reverse=True)], "errors": errors}

    def show(self, key: str) -> bytes:
        # Asked first, so that a study which is said to have ended is shown as it ended.
        running, path = self.running == key, self.path(key)
        shown = {"id": key, "running": running, **_shown(path, _stamp(path), language())}
        if key == self._key and not shown["trouble"] and (process := self._process) and process.returncode:
            shown["trouble"] = page_words()["lab.died"]
        return json.encode(shown)

    def start(self, design: Callable[[], Study]) -> str:
        with self._lock:
            self._be_free()
            path = keep_new(design())
            self._run(path)
            return path.stem

    def resume(self, key: str, games: int | None) -> None:
        with self._lock:
            if self.running == key and games is None:
                return
            self._be_free()
            study = read_study(path := self.path(key))
            # A study's file may name a bot by its import path, and a server runs no code by name.
            if study.bot not in BOTS:
                raise Denied("own-bot", name=study.bot)
            check_grounds(study)
            write_study(path, replace(extended(study, games or study.games), trouble=""))
            self._run(path)

    def _be_free(self) -> None:
        if self.running:
            raise Denied("lab-busy", name=self._key)

    def _run(self, path: Path) -> None:
        self.stop()
        # With -P it imports nothing from the current folder.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "aarklash.lab.background", str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        self._key, self._process = path.stem, process

    def stop(self, key: str | None = None) -> None:
        """With no `key`, whichever is running. It returns once the study is saved."""
        with self._lock:
            if key in (None, self._key) and (process := self._process):
                if process.stdin:
                    process.stdin.close()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_GRACE)
                process.kill()
                process.wait()
                self._process = None

    def delete(self, key: str) -> None:
        with self._lock:
            self.stop(key)
            delete_file(self.path(key))
