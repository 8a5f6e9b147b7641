"""The `aarklash` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import sys
from contextlib import ExitStack
from typing import Annotated, Any

import typer

from aarklash.cli import languages
from aarklash.cli.army.commands import army_app
from aarklash.cli.backups import backup, restore
from aarklash.cli.lab.commands import lab_app
from aarklash.cli.library.commands import library_app
from aarklash.cli.odds.commands import odds_app
from aarklash.cli.output import complain, give_up, prepare_streams, show
from aarklash.cli.packs import pack_app
from aarklash.cli.replay import replay
from aarklash.cli.rules import rules_app
from aarklash.cli.serve import serve
from aarklash.cli.simulate import simulate
from aarklash.cli.statuses import INTERRUPTED, UNUSABLE
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, language, reading_in, tr

app = typer.Typer(help="Play Confrontation.", no_args_is_help=True, add_completion=False, rich_markup_mode=None)
for _command in (backup, restore, serve, simulate, replay):
    app.command()(_command)
app.add_typer(army_app, name="army")
app.add_typer(lab_app, name="lab")
app.add_typer(library_app, name="library")
app.add_typer(odds_app, name="odds")
app.add_typer(pack_app, name="pack")
app.add_typer(rules_app, name="rules")


def _show_version(asked: bool) -> None:
    if asked:
        from aarklash.kernel.release import release

        show(f"Aarklash {release()}")
        raise typer.Exit


@app.callback()
def _everywhere(
    lang: Annotated[str | None, typer.Option(help="en or fr, with any command. By default, as LANG says.")] = None,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass  # `main` takes --lang, so that it holds for help and for usage errors too.


def main() -> None:
    prepare_streams()
    with ExitStack() as stack:
        stack.enter_context(reading_in(languages.of_the_system()))
        try:
            # Typer expands *.toml and ~ for Windows only in arguments that it takes from there itself.
            if asked := languages.taken_from(sys.argv):
                stack.enter_context(reading_in(asked))
            sys.exit(_run(asked) or 0)
        except (KeyboardInterrupt, typer.Abort):
            sys.exit(INTERRUPTED)
        except BadInput as error:
            complain(tr("error: {error}", error=error))
        except OSError as error:
            give_up(sys.stdout)
            cause = cause_of(error)
            said = tr("{name}: {text}", name=error.filename, text=cause) if error.filename else cause
            complain(tr("error: {error}", error=said))
        sys.exit(UNUSABLE)


def _run(asked: str | None) -> Any:
    command = typer.main.get_command(app)
    if language() != ENGLISH:
        languages.translate(command)
    try:
        return command.main(prog_name="aarklash", standalone_mode=False, obj=asked)
    except Exception as error:
        # Typer keeps the classes of its usage errors private.
        usage: Any = error
        if not hasattr(error, "exit_code") or not hasattr(error, "show"):
            raise
        usage.show(said := io.StringIO())
        complain(languages.reworded(said.getvalue()).rstrip())
        return usage.exit_code
