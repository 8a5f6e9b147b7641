"""Where games are played: here, in processes, or on a Dask cluster."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from aarklash.lab.cluster import cluster
from aarklash.lab.crew import processes
from aarklash.lab.jobs import Job, Outcomes, Pool


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def here(jobs: Iterator[Job]) -> Outcomes:
    yield from (job.play() for job in jobs)


def pool_for(workers: int | None, scheduler: str | None = None) -> AbstractContextManager[Pool]:
    """With no `workers`, it has every core."""
    if scheduler is not None:
        return cluster(scheduler)
    return nullcontext(here) if (workers := workers or cores()) == 1 else processes(workers)
