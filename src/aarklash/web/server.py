"""Listening, and opening the browser."""

import gc
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.folders import home
from aarklash.kernel.language import tr
from aarklash.store.folder import sole_server
from aarklash.web.app import end_the_waits, make_app
from aarklash.web.shared.guard import is_loopback

MOST_CONNECTIONS, MOST_HEAD_BYTES = 2000, 2**16
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Addresses(NamedTuple):
    url: str
    # The same with the host's token, which opens the library and every game.
    host_url: str
    share_url: str | None


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        end_the_waits(self.config.app)  # type: ignore[arg-type]
        await super().shutdown(sockets)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _name_on_the_network() -> str:
    name = socket.gethostname()
    with suppress(OSError, UnicodeError):  # Windows gives a name with accents in its own encoding
        return next((one for one in socket.gethostbyname_ex(name)[2] if not is_loopback(one)), name)
    return name


def _site(public_url: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", public_url := public_url.lower()):
        raise BadInput(
            tr(
                "--public-url {public_url}: give a site's address with no path, as in https://example.org",
                public_url=public_url,
            )
        )
    # Browsers leave the usual port out of `Origin`.
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", public_url.rstrip("/")) + "/"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # The address to share is an IPv4 one, which "::" takes only if asked to.
        listener = socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except (OSError, UnicodeError) as error:
        raise BadInput(
            tr(
                "cannot listen on {host}, port {port}: {error}. Try another --port or --host.",
                host=host,
                port=port,
                error=cause_of(error) if isinstance(error, OSError) else error,
            )
        ) from None
    # Accepted sockets inherit these. Without the first, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn waits for a request's head for ever, even from a phone that has left the network.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


def _allow_connections(count: int) -> None:
    """Each is an open file, of which macOS gives a program 256 unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * count if hard == resource.RLIM_INFINITY else min(2 * count, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _config(app: FastAPI) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        # httptools, which uvicorn would prefer, takes headers of any size.
        http="h11",
        h11_max_incomplete_event_size=MOST_HEAD_BYTES,
        ws="none",
        lifespan="on",
        # It counts the connection that asks, and refuses at this number.
        limit_concurrency=MOST_CONNECTIONS + 1,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )


def run(
    host: str,
    port: int,
    public_url: str | None,
    announce: Callable[[Addresses], None],
    *,
    open_browser: bool,
    edition: str | None = None,
) -> None:
    public_url = None if public_url is None else _site(public_url)
    with _listen(host, port) as listener, sole_server(home()), suppress(KeyboardInterrupt):
        port, app = listener.getsockname()[1], make_app(host, public_url)
        if public_url is None and not is_loopback(host):
            app.state.share_url = _url(_name_on_the_network() if host in _EVERYWHERE else host, port)
        url = _url(_EVERYWHERE.get(host, host), port)
        opening = f"/edition={edition}" if edition else ""
        addresses = Addresses(url, f"{url}#/host/{app.state.host_token}{opening}", app.state.share_url)
        announce(addresses)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(addresses.host_url,), daemon=True).start()
        _allow_connections(MOST_CONNECTIONS)
        # Open games are many small, lasting objects. Collecting less often keeps long pauses out of the answers' way.
        gc.freeze()
        gc.set_threshold(20_000, 20, 1000)
        _Server(_config(app)).run([listener])
