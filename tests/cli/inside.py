"""The command, run in this process. That spares most of a second for each."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import typer

from aarklash.cli.main import main

_built = cache(typer.main.get_command)


class Stream(io.TextIOWrapper):
    def __init__(self, encoding="utf-8", terminal=False, newline="\n"):
        super().__init__(io.BytesIO(), encoding, newline=newline)
        self.isatty = lambda: terminal

    def said(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


def run(*words, **stream):
    out, err, words = Stream(**stream), Stream(**stream), ["aarklash", *map(str, words)]
    # Another language rewrites the commands' help, so it builds its own.
    build = typer.main.get_command if "--lang" in words else _built
    with (
        patch.object(sys, "argv", words),
        patch("typer.main.get_command", build),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ended:
            return SimpleNamespace(returncode=ended.code, stdout=out.said(), stderr=err.said())
    raise AssertionError("the command gave no status")


def run_json(*words):
    done = run(*words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
