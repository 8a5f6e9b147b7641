"""Games on a Dask cluster. It plays a lost worker's games again elsewhere, and they come out the same."""

import logging
import pickle
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Lock
from typing import Any
from uuid import uuid4

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.release import release
from aarklash.lab.jobs import AHEAD, GLANCE, GameFailed, Job, Outcomes, Pool

# A worker may have several threads, which would gain nothing from sharing one interpreter and its caches.
_ONE_AT_A_TIME = Lock()


class _OtherRelease(Exception):
    """Dask compares the versions of its own packages only. Another Aarklash may play a seed differently."""


@contextmanager
def cluster(scheduler: str) -> Iterator[Pool]:
    with _connect(scheduler) as client:
        if not client.nthreads():
            logging.getLogger("aarklash").warning(
                "%s", tr("{scheduler} has no workers yet, so the games wait for one.", scheduler=scheduler)
            )
        yield lambda jobs: _shared_out(client, jobs)


def _connect(scheduler: str) -> Any:
    if not scheduler.strip():
        raise BadInput(tr("--scheduler takes an address, as in tcp://127.0.0.1:8786"))
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(tr('--scheduler needs Dask: run `pip install ".[cluster]"` in the project\'s folder')) from None
    # It would log a traceback for a lost scheduler, which `GameFailed` tells in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(scheduler, timeout=10)
    except Exception as error:  # each protocol has its own: a TypeError for tls:// with no certificate
        raise BadInput(
            tr("--scheduler {scheduler}: no Dask scheduler answers there ({error})", scheduler=scheduler, error=error)
        ) from None


def _play(job: bytes, wanted: str) -> Any:
    if wanted != release():
        raise _OtherRelease(release())
    with _ONE_AT_A_TIME:
        return pickle.loads(job).play()


class _Parcel:
    """A job that is played by unpickling it, so that Dask itself unpickles nothing of ours.

    A worker that cannot unpickle a task drops out, and the task waits for ever. One that cannot run it says why.
    """

    def __init__(self, job: Job) -> None:
        self._job = job

    def __reduce__(self) -> tuple[Any, ...]:
        return _play, (pickle.dumps(self._job), release())


def _submit(client: Any, job: Job) -> Any:
    return client.submit(pickle.loads, pickle.dumps(_Parcel(job)), key=f"aarklash-{uuid4().hex}")


def _shared_out(client: Any, jobs: Iterator[Job]) -> Outcomes:
    from distributed import CancelledError, wait

    under_way: deque[Any] = deque()
    ahead = AHEAD
    try:
        while True:
            if len(under_way) <= ahead // 2:
                # Asked each time, since workers may join.
                ahead = AHEAD * max(sum(client.nthreads().values()), 1)
                more = islice(jobs, max(ahead - len(under_way), 0))
                under_way += [_submit(client, job) for job in more]
            if not under_way:
                return
            with suppress(TimeoutError):
                wait(under_way[0], timeout=GLANCE)
            yield under_way.popleft().result() if under_way[0].done() else None
    except BadInput:
        raise
    except _OtherRelease as error:
        raise BadInput(
            tr(
                "a worker has Aarklash {other}, and this is {release}; install the same",
                other=error,
                release=release(),
            )
        ) from None
    except ImportError as error:
        raise BadInput(
            tr("a worker lacks Aarklash {release} ({error}); install it on each", release=release(), error=error)
        ) from None
    except (CancelledError, OSError):
        raise GameFailed(tr("the cluster's scheduler has stopped, has restarted or is out of reach")) from None
    except Exception as error:
        raise GameFailed(
            tr("the cluster could not play a game ({kind}: {error})", kind=type(error).__name__, error=error)
        ) from None
