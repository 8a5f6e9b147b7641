"""A client of an application in this process, whose limits and state a test can reach."""

import socket
import sys
from contextlib import contextmanager
from threading import Thread

import httpx
from fastapi.testclient import TestClient

from aarklash.web import server

MOST_MEMORY = 2 * 2**30


def in_process(app):
    return TestClient(app, "http://localhost")


@contextmanager
def on_loopback(app):
    """Through uvicorn and a real socket, as `serve` sets them up."""
    with server._listen("127.0.0.1", 0) as listener:
        url, running = f"http://127.0.0.1:{listener.getsockname()[1]}", server._Server(server._config(app))
        (thread := Thread(target=running.run, args=([listener],), daemon=True)).start()
        try:
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                client.app = app
                yield client
        finally:
            running.should_exit = True
            thread.join()


def connect(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), timeout=100)


def status_of(client, line, headers, rest=b"\r\n"):
    """Of a request that httpx would not send, such as one whose body never comes."""
    head = "".join(f"{key}: {value}\r\n" for key, value in {"Host": "localhost", **headers}.items())
    with connect(client) as connection, connection.makefile("rb") as replies:
        connection.sendall(f"{line} HTTP/1.1\r\n{head}".encode() + rest)
        return int(replies.readline().split()[1])


def cap_memory():
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
