"""Processes and clusters at their limits. Windows is simulated."""

import ctypes
import errno
import os
import sys
from importlib import import_module
from multiprocessing import Pipe, get_start_method, set_start_method
from threading import current_thread, main_thread
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import Mock, call

import pytest

from aarklash.kernel.errors import BadInput
from aarklash.lab import background, cluster, crew
from aarklash.lab.jobs import GameFailed


class Echo(NamedTuple):
    seed: int

    def play(self):
        return self.seed


def outcomes(pool, count):
    return [one for one in pool(map(Echo, range(count))) if one is not None]


class System:
    """Allows so many processes. Each answers at once, or is dead."""

    def __init__(self, monkeypatch, most=1000, alive=True):
        self.most, self.alive, self.started = most, alive, 0
        monkeypatch.setattr(crew, "get_context", lambda method: self)
        monkeypatch.setattr(crew, "wait", lambda pipes, timeout: pipes)

    def Pipe(self):
        if self.started >= self.most:
            raise OSError(errno.EMFILE, "Too many open files")
        ours = Mock()
        ours.recv.side_effect = (lambda: ours.send.call_args[0][0].play()) if self.alive else EOFError
        return ours, Pipe()[0]

    def Process(self, **_):
        self.started += 1
        return Mock()


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=Mock()), raising=False)
    return ctypes.windll.kernel32


def test_windows_gets_61_processes_that_ignore_ctrl_c(monkeypatch, windows):
    system = System(monkeypatch)
    with crew.processes(256) as pool:
        assert outcomes(pool, 300) == list(range(300))
    assert system.started == 61
    assert windows.SetConsoleCtrlHandler.call_args_list == [call(None, True), call(None, False)] * 61


def test_windows_lowers_a_studys_priority_without_nice(monkeypatch, windows):
    monkeypatch.delattr(os, "nice", raising=False)
    background._step_back()
    assert windows.SetPriorityClass.call_args[0][1] == 0x4000


def test_games_go_on_in_as_many_processes_as_the_system_allows(monkeypatch):
    System(monkeypatch, most=3)
    with crew.processes(256) as pool:
        assert outcomes(pool, 300) == list(range(300))
    System(monkeypatch, most=0)
    with crew.processes(2) as pool, pytest.raises(BadInput, match="too many files are open"):
        outcomes(pool, 1)


def test_a_game_that_kills_its_process_is_tried_three_times(monkeypatch):
    system = System(monkeypatch, alive=False)
    with crew.processes(2) as pool, pytest.raises(GameFailed, match="3 processes died playing the game with seed 0"):
        outcomes(pool, 1)
    assert system.started == 3


@pytest.mark.posix
def test_pythons_own_way_to_start_a_process_does_not_matter():
    before = get_start_method(allow_none=True)
    set_start_method("forkserver", force=True)
    try:
        with crew.processes(1) as pool:
            assert outcomes(pool, 3) == [0, 1, 2]
    finally:
        set_start_method(before, force=True)


class Foreign:
    """A job that no worker can unpickle."""

    def __reduce__(self):
        return import_module, ("no_aarklash_here",)


def test_a_worker_without_this_release_plays_nothing_and_stays_up(monkeypatch):
    from distributed import LocalCluster

    local = LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None)
    with local, cluster.cluster(local.scheduler_address) as pool:
        with pytest.raises(BadInput, match=r"a worker lacks Aarklash .*no_aarklash_here"):
            list(pool(iter([Foreign()])))
        assert outcomes(pool, 2) == [0, 1]
        monkeypatch.setattr(cluster, "release", lambda: "1.0" if current_thread() is main_thread() else "0.9")
        with pytest.raises(BadInput, match=r"a worker has Aarklash 0\.9, and this is 1\.0"):
            list(pool(iter([Foreign()])))


def test_a_lost_scheduler_is_told_in_a_line():
    from distributed import LocalCluster

    local = LocalCluster(n_workers=0, protocol="tcp", host="127.0.0.1", dashboard_address=None)
    with local, cluster.cluster(local.scheduler_address) as pool:
        games = pool(iter([Echo(0)]))
        assert next(games) is None
        local.sync(local.scheduler.restart, stimulus_id="test")
        with pytest.raises(GameFailed, match=r"scheduler has stopped, has restarted or is out of reach$"):
            list(games)
