"""What the server asks of uvicorn, Starlette and FastAPI, and how users' text travels through them."""

# ruff: noqa: F811

import mimetypes
from concurrent.futures import ThreadPoolExecutor
from email.message import Message
from time import sleep

import pytest

from aarklash.web import server
from aarklash.web.app import make_app
from aarklash.web.shared import bodies, files, routing
from aarklash.web.shared.replies import as_file
from tests.rooms.players import as_host, client, start  # noqa: F401
from tests.web.servers import connect, on_loopback, status_of

TEXTS = ["a\r\nSet-Cookie: b=c", 'a"; b="c', "é龍\U0001f600", "%41{0}%s", "../<b>&x=1#", "a\0b"]
JSON = {"Content-Type": "application/json"}


def test_a_request_is_refused_before_it_has_all_come(monkeypatch):
    monkeypatch.setattr(bodies, "MOST_SECONDS", 0.01)
    with on_loopback(make_app()) as client:
        for path, most in ({"/api/games": bodies.MOST_BYTES} | bodies.ANYONES_UPLOADS | bodies.HOSTS_UPLOADS).items():
            assert status_of(client, f"POST {path}", as_host(client) | {"Content-Length": most + 1}) == 413
            assert status_of(client, f"POST {path}", {"Content-Length": most}) in (403, 408)
        assert status_of(client, "GET /", {}, b"X-Long: " + b"x" * server.MOST_HEAD_BYTES) == 400
        assert client.get("/", headers={"Cookie": "x" * (server.MOST_HEAD_BYTES - 1000)}).is_success


def test_a_wait_ends_when_its_client_goes_and_when_the_server_does():
    def until(count):
        while len(room.listeners) != count:
            sleep(0.01)

    with ThreadPoolExecutor(1) as pool, on_loopback(make_app()) as client:
        player = start(client, mode="online")
        room, path = client.app.state.hall.find(player.id), f"/api/games/{player.id}?after={player.look()['version']}"
        with connect(client) as gone:
            gone.sendall(
                f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {player.token}\r\n\r\n".encode()
            )
            until(1)
        until(0)
        waiting = pool.submit(status_of, client, f"GET {path}", player.headers)
        until(1)
    assert waiting.result() == 200


def test_json_that_nothing_could_store_is_refused(client):
    def nested(depth):
        return b'{"other": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"

    def status(body):
        return client.post("/api/summaries", content=body, headers=JSON).status_code

    assert status(nested(routing.MOST_DEPTH)) == status(b"\xef\xbb\xbf{}") == 200
    deep = (nested(routing.MOST_DEPTH + 1), nested(100_000))
    assert {status(one) for one in (*deep, b'{"other": NaN}', b'{"other": "\\ud800"}', b"\xff")} == {422}


def test_a_refusal_is_as_the_schema_says(client):
    replies = client.get("/openapi.json").json()["paths"]["/api/games"]["post"]["responses"]
    assert replies.keys() == {"201", "default"}
    assert replies["default"]["content"]["application/json"]["schema"]["properties"]["detail"]["type"] == "string"
    assert client.post("/api/games", json={"minutes": 0}).json() == {"detail": "body.minutes: this must be at least 1"}


def test_files_have_their_types_whatever_the_system_says(client, monkeypatch):
    mimetypes.guess_type("main.js")
    one_of_each = {path.suffix: path for path in files.STATIC.rglob("*.*") if path.suffix != ".ts"}
    for suffix, path in one_of_each.items():
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
        url = f"/static/{path.relative_to(files.STATIC).as_posix()}"
        reply = client.get(url)
        assert reply.is_success and "plain" not in reply.headers["content-type"]
        assert client.get(url, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


def test_names_that_windows_refuses_never_reach_the_disk(client, monkeypatch):
    monkeypatch.setattr(files.Files, "lookup_path", None)
    for name in ("a*.js", "con.js", "main.js::$DATA", "..%5Capp.py", "%2E%2E/app.py", "a%00.js", ""):
        assert client.get(f"/static/{name}").status_code == 404


def test_a_machine_whose_name_cannot_be_looked_up_still_shares(monkeypatch):
    monkeypatch.setattr(server.socket, "gethostname", lambda: "PC-de-Hélène")
    monkeypatch.setattr(server.socket, "gethostbyname_ex", lambda name: name.encode("cp1252").decode())
    assert server._name_on_the_network() == "PC-de-Hélène"


def test_users_text_stays_text_in_headers_and_queries(client):
    for text in TEXTS:
        (header := Message())["Content-Disposition"] = as_file("", f"{text}.csv").headers["content-disposition"]
        assert [key for key, _ in header.get_params(header="Content-Disposition")[1:]] == ["filename"] * 2
        assert str(header).strip().isascii() and str(header).strip().isprintable()
        assert text in client.get("/api/odds/army", params={"id": text}).json()["detail"]
        player = start(client, mode="online")
        player.do("POST", "/messages", {"text": text})
        assert player.look()["messages"][0]["text"] == text


@pytest.mark.parametrize("code", ["en", "fr"])
def test_a_misspelt_name_can_be_mended_in_any_language(client, code):
    body = {"text": "2 x Ford spearman\n1 x March bwoman zz"}
    (skipped,) = client.post("/api/builder/paste", json=body, headers={"Accept-Language": code}).json()["skipped"]
    assert skipped["fix"] == {"line": 2, "wrong": "March bwoman zz", "right": "March bowman"}
