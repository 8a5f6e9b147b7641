"""The `army print` command."""

from pathlib import Path
from typing import Annotated

import typer

from aarklash.cli.options import ArmySource, Json, OwnEdition, Packs, army_of, ruleset_of
from aarklash.cli.output import show, show_json, warn
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import UNWRITTEN, failing, write_whole
from aarklash.kernel.language import tr


def print_to_file(
    army: ArmySource,
    what: Annotated[str, typer.Option(help="list, cards or both.")] = "both",
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    out: Annotated[Path | None, typer.Option(help="The PDF to write. By default, ARMY.pdf in this folder.")] = None,
    as_json: Json = False,
    edition: OwnEdition = None,
    packs: Packs = None,
) -> None:
    """Write an army's list and cards as a PDF."""
    from msgspec.structs import replace

    from aarklash.editions.lookup import edition_of
    from aarklash.printing import print_army

    loaded, path = army_of(army, packs), out or Path(f"{Path(army).stem}.pdf")
    _spare_other_files(path)
    loaded = replace(loaded, edition=edition or loaded.edition)
    rules = edition_of(ruleset_of(loaded.edition, packs))
    printout = print_army(rules, loaded, what, paper)
    write_whole(path, printout.pdf)
    warnings = [*map(rules.words().say, rules.warnings(loaded)), *printout.warnings]
    if as_json:
        show_json({"file": str(path), "pages": printout.pages, "cards": printout.cards, "warnings": warnings})
        return
    warn(*warnings)
    show(tr("Wrote {path}: {pages} {pages:page|pages}.", path=path, pages=printout.pages))


def _spare_other_files(path: Path) -> None:
    """A slip in `--out` must not replace the army itself."""
    with failing(UNWRITTEN, path):
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                if file.read(5) in (b"", b"%PDF-"):
                    return
    raise BadInput(
        tr("{path}: it exists and is not a PDF, so it is not replaced; give another name with --out", path=path)
    )
