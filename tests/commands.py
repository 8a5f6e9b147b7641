"""Running the real command."""

import json
import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

HERE = (sys.executable, "-m", "aarklash")


def run(*arguments, command=HERE, cwd=None, **environment):
    words = [str(word) for word in (*command, *arguments)]
    return subprocess.run(
        words, capture_output=True, encoding="utf-8", cwd=cwd, env=os.environ | environment, timeout=200
    )


def run_json(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextmanager
def serving(command=HERE, cwd=None, port=0, options=()):
    """A server that lasts as long as the block: its `url`, its `host_url` and its `process`."""
    words = [*map(str, command), "serve", "--port", str(port), "--no-browser", "--json", *options]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8", cwd=cwd) as process:
        try:
            yield SimpleNamespace(**json.loads(process.stdout.readline()), process=process)
        finally:
            process.terminate()


def _serve(environment, announce):
    from aarklash.web.server import run

    os.environ.clear()
    os.environ.update(environment)
    run("127.0.0.1", 0, None, announce.send, open_browser=False)


@contextmanager
def forked_server():
    """The server that `serve` runs, from a process that has imported it already. That saves most of its start."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        with serving() as server:
            yield server
        return
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["aarklash.web.server", "uvicorn"])
    heard, announce = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(dict(os.environ), announce))
    with heard:
        with announce:
            process.start()
        try:
            yield heard.recv()
        finally:
            process.terminate()
            process.join()
