"""Windows and macOS, by simulation; and a system that refuses to write."""

import ctypes
import errno
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from aarklash.cli import languages
from aarklash.cli.lab.running import resuming
from aarklash.lab.study_files import read_study
from tests.cli.inside import Stream, run
from tests.commands import HERE
from tests.lab.making import army_file

STUDY = Path(__file__).parents[1] / "samples/study-v1.json"


@pytest.fixture
def no_language(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(("display", "code"), [(0x040C, "fr"), (0x0C0C, "fr"), (0x0407, "en"), (0, "en")])
def test_windows_has_its_display_language(monkeypatch, no_language, display, code):
    monkeypatch.setattr(sys, "platform", "win32")
    windows = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: display))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    assert languages.of_the_system() == code
    monkeypatch.setenv("LANG", "C")
    assert languages.of_the_system() == "en"


def test_macos_has_its_preferred_languages(monkeypatch, no_language, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert languages.of_the_system() == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["br-FR", "fr-FR", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(settings)
    assert languages.of_the_system() == "fr"


def test_a_windows_pipe_gets_utf_8_and_a_csv_keeps_its_line_ends(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    army, pipe = army_file(tmp_path, "wolves", "Żółć 龍"), {"encoding": "cp1252", "newline": "\r\n"}
    assert "Żółć 龍: legal" in run("army", "check", army, **pipe).stdout
    sheet = run("army", "export", army, "--as", "csv", **pipe).stdout
    assert "Żółć 龍" in sheet and sheet.count("\r") == sheet.count("\r\n") == sheet.count("\n") > 2
    # A terminal that knows nothing better keeps its own.
    assert "?ó?? ?: legal" in run("army", "check", army, terminal=True, **pipe).stdout
    assert run("lab", "report", STUDY, "--lang", "fr", terminal=True, **pipe).returncode == 0


def test_the_command_to_resume_is_quoted_for_the_systems_shell(monkeypatch):
    study, path = read_study(STUDY), Path("My studies.json")
    for platform, quoted in (("linux", "'My studies.json'"), ("win32", '"My studies.json"')):
        monkeypatch.setattr(sys, "platform", platform)
        assert resuming(study, path) == f"aarklash lab resume {quoted}"


@pytest.mark.parametrize("words", ["army rules", "army rules --json", "army export alahan-150", "--help"])
@pytest.mark.parametrize(("cause", "said"), [(errno.EINVAL, "error: "), (errno.ENOSPC, "the disk is full")])
def test_output_that_cannot_be_written_exits_with_2(monkeypatch, words, cause, said):
    """Windows tells of a closed pipe with EINVAL."""
    flush, refused = Stream.flush, []

    def refuse_once(stream):
        flush(stream)
        if stream is sys.stdout and stream.buffer.tell() and not refused:
            refused.append(stream)
            raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(Stream, "flush", refuse_once)
    done = run(*words.split())
    assert done.returncode == 2 and said in done.stderr


@pytest.mark.posix
def test_a_closed_pipe_is_no_traceback_and_no_illegal_army():
    unread, pipe = os.pipe()
    os.close(unread)
    done = subprocess.run([*HERE, "pack", "list"], stdout=pipe, stderr=subprocess.PIPE, encoding="utf-8")
    os.close(pipe)
    assert (done.returncode, done.stderr) == (
        2,
        "error: the output cannot be written: its reader has closed the pipe\n",
    )


@pytest.mark.posix
@pytest.mark.parametrize(
    "words",
    [
        "simulate one.toml one.toml --games 1 --bots random --save out",
        "lab matrix one.toml other.toml --jobs 1 --study out/new.json",
        "lab resume out/old.json --jobs 1 --games 100",
        "lab report out/old.json --html out/old.html",
        "army export one.toml --out out/old.html",
    ],
)
def test_a_full_disk_leaves_each_file_as_it_was(tmp_path, monkeypatch, words):
    import resource

    monkeypatch.chdir(tmp_path)
    for key in ("one", "other"):
        army_file(tmp_path, key, count=1)
    (out := tmp_path / "out").mkdir()
    before = {"old.json": STUDY.read_bytes(), "old.html": b"mine"}
    for name, data in before.items():
        (out / name).write_bytes(data)
    # Python would leave a .pyc cut short.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        done = run(*words.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert done.returncode == 2 and "cannot be written" in done.stderr
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


def test_a_study_from_a_newer_release_is_left_untouched(tmp_path):
    newer = STUDY.read_bytes().replace(b'"version":1', b'"version":2', 1).replace(b'"kind":"change"', b'"kind":"new"')
    (path := tmp_path / "study.json").write_bytes(newer)
    for verb in ("resume", "report"):
        done = run("lab", verb, path)
        assert done.returncode == 2 and "a newer Aarklash wrote it" in done.stderr
    assert path.read_bytes() == newer
