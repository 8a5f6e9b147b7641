"""The `serve` command."""

from typing import Annotated

import typer

from aarklash.cli.options import Json, check_edition
from aarklash.cli.output import show, show_json
from aarklash.kernel.language import tr


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    public_url: Annotated[str | None, typer.Option(help="The address of a reverse proxy in front of it.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    edition: Annotated[str | None, typer.Option(help="The edition that the host's link opens on.")] = None,
    as_json: Json = False,
) -> None:
    """Open the table in a browser."""
    from aarklash.web.server import Addresses, run

    def announce(addresses: Addresses) -> None:
        if as_json:
            show_json(addresses._asdict())
        else:
            show(tr("Aarklash is at {host_url}", host_url=addresses.host_url))
            show(tr("That link makes you the host, so keep it to yourself. Ctrl-C stops the server."))
            if addresses.share_url:
                show(tr("The address to share is {share_url}", share_url=addresses.share_url))

    check_edition(edition)
    run(host, port, public_url, announce, open_browser=not no_browser, edition=edition)
