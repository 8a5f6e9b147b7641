"""The command line in the user's language."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, LANGUAGES, N_, language, spoken, tr, translated

# Typer has no catalogue, so its own phrases are found again in what it writes.
_TYPERS = (
    N_("Usage: "),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("Show this message and exit."),
    N_("[required]"),
    N_("; required]"),
    N_("[default: "),
    N_("Try '{command}' for help."),
    N_("Error: "),
    N_("Missing command."),
    N_("Missing argument '{name}'"),
    N_("Missing option '{name}'"),
    N_("No such command '{name}'."),
    N_("Did you mean "),
    N_("No such option: "),
    N_("(Possible options: "),
    N_("Got unexpected extra argument(s) "),
    N_("Option '{name}' requires an argument."),
    N_("Invalid value for '{name}': "),
    N_("Option '{name}' does not take a value."),
    N_("path '{name}' is not readable."),
    N_("Input should be greater than or equal to "),
    N_("Input should be less than or equal to "),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("Unable to parse input string as an integer, exceeded maximum size"),
    N_("Value error, '{name}'"),
    # As its earlier releases put it.
    N_(" is not in the range "),
    N_(" is not one of "),
    N_(" is not a valid "),
)


def taken_from(arguments: list[str]) -> str | None:
    """The language of `--lang`, which may stand anywhere, and is removed."""
    asked = None
    for word in list(arguments[: arguments.index("--")] if "--" in arguments else arguments):
        if word == "--lang" or word.startswith("--lang="):
            del arguments[at := arguments.index(word)]
            wish = word.partition("=")[2] if "=" in word else arguments.pop(at) if arguments[at:] else ""
            if (asked := spoken([wish])) is None:
                raise BadInput(tr('--lang is one of {names}, and not "{wish}"', names=", ".join(LANGUAGES), wish=wish))
    return asked


def of_the_system() -> str:
    """As gettext chooses: the list in LANGUAGE, then the first of the other three that is set. Else the desktop's."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wishes = [*filter(None, (*os.environ.get("LANGUAGE", "").split(":"), locale))]
    return spoken(wishes or _of_the_desktop()) or ENGLISH


def _of_the_desktop() -> list[str]:
    """Windows sets none of those variables, and macOS only in a terminal."""
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, RuntimeError):
            settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            return list(settings.get("AppleLanguages", ()))
    return []


def reworded(text: str) -> str:
    for phrase in _TYPERS if language() != ENGLISH else ():
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^']*)", re.escape(phrase).replace(r"\ ", r"\s+"))
        text = re.sub(pattern, lambda found, phrase=phrase: tr(phrase, **found.groupdict()), text)  # type: ignore[misc]
    return text


def translate(command: Any) -> None:
    """Put a command's help, and that of those under it, into the reader's language."""
    for one in (command, *command.params):
        if getattr(one, "help", None):
            one.help = translated(one.help)
    get_help: Callable[[Any], str] = command.get_help
    command.get_help = lambda context: reworded(get_help(context))
    for one in getattr(command, "commands", {}).values():
        translate(one)
