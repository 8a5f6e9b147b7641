"""Listening, and opening the browser."""

import gc
import re
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import uvicorn

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.web.app import make_app
from aarklash.web.shared.guard import is_loopback

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Addresses(NamedTuple):
    url: str
    # The same with the host's token, which opens the library and every game.
    host_url: str
    share_url: str | None


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Clients that wait for news would otherwise hold the server up.
        self.config.app.state.hall.wake_everyone()  # type: ignore[union-attr]
        self.config.app.state.club.wake_everyone()  # type: ignore[union-attr]
        await super().shutdown(sockets)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _name_on_the_network() -> str:
    name = socket.gethostname()
    with suppress(OSError):
        return next((one for one in socket.gethostbyname_ex(name)[2] if not is_loopback(one)), name)
    return name


def run(
    host: str,
    port: int,
    public_url: str | None,
    announce: Callable[[Addresses], None],
    *,
    open_browser: bool,
    edition: str | None = None,
) -> None:
    if public_url is not None:
        if not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", public_url := public_url.lower()):
            raise BadInput(
                tr(
                    "--public-url {public_url}: give a site's address with no path, as in https://example.org",
                    public_url=public_url,
                )
            )
        public_url = public_url.rstrip("/") + "/"
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError) as error:
        raise BadInput(
            tr(
                "cannot listen on {host}, port {port}: {error}. Try another --port or --host.",
                host=host,
                port=port,
                error=error,
            )
        ) from None
    # Accepted sockets inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, suppress(KeyboardInterrupt):
        port, app = listener.getsockname()[1], make_app(host, public_url)
        if public_url is None and not is_loopback(host):
            app.state.share_url = _url(_name_on_the_network() if host in _EVERYWHERE else host, port)
        url = _url(_EVERYWHERE.get(host, host), port)
        opening = f"/edition={edition}" if edition else ""
        addresses = Addresses(url, f"{url}#/host/{app.state.host_token}{opening}", app.state.share_url)
        announce(addresses)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(addresses.host_url,), daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", timeout_keep_alive=30, timeout_graceful_shutdown=3)
        # Open games are many small, lasting objects. Collecting less often keeps long pauses out of the answers' way.
        gc.freeze()
        gc.set_threshold(20_000, 20, 1000)
        _Server(config).run([listener])
