"""Listening, and opening the browser."""

import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from aarklash.kernel.errors import BadInput
from aarklash.web.app import make_app
from aarklash.web.guard import is_loopback


def run(host: str, port: int, announce: Callable[[str], None], *, open_browser: bool) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError) as error:
        raise BadInput(f"cannot listen on {host}, port {port}: {error}. Try another --port or --host.") from None
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    url = f"http://{shown}:{listener.getsockname()[1]}/"
    server = uvicorn.Server(uvicorn.Config(make_app(loopback_only=is_loopback(host)), log_level="warning"))
    announce(url)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    with listener, suppress(KeyboardInterrupt):
        server.run([listener])
