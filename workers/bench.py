"""Where jobs become results: claim a batch, write each piece, store it at once."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from sqlalchemy import Connection

from models.request import SEED_BITS, Order, Piece, RefusalError, Request
from ops.settings import Settings
from storage import jobs, results
from storage.database import UNAVAILABLE, Database, cause
from storage.jobs import Job

log = logging.getLogger(__name__)


class Writer(Protocol):
    def write(self, order: Order, deadline: float | None = None) -> Piece: ...


class Flag(Protocol):
    """An Event, of threads or of processes."""

    def is_set(self) -> bool: ...


@dataclass
class Bench:
    name: str  # no two live workers share one
    database: Database
    writer: Writer
    settings: Settings
    ring: Callable[[], None]  # jobs are waiting
    announce: Callable[[str], None]  # this channel has a message to send
    stopping: Flag
    channel: str | None = None  # the only one served, if any

    def work(self) -> None:
        """Do one batch. What an outage of the database interrupts is left to the sweeper."""
        try:
            self._work()
        except UNAVAILABLE as error:
            log.warning("The database is unavailable: %s", cause(error))

    def _work(self) -> None:
        if self.stopping.is_set():
            return
        size, lease = self.settings.batch_size, self.settings.lease_seconds
        batch = self.database.write(jobs.claim, self.name, size, lease, self.channel)
        if batch.more:
            self.ring()
        if not batch.jobs:
            return
        with self._leased(batch.jobs):
            for job in batch.jobs:
                self._do(job)

    def _do(self, job: Job) -> None:
        if self.stopping.is_set():
            self.database.write(jobs.release, job)
            return
        avoid = self.database.read(results.fingerprints, job.address)
        try:
            self.database.write(self._attempt(job, avoid))
        except UNAVAILABLE:
            raise
        except Exception:
            log.exception("Job %d failed in attempt %d", job.id, job.attempt)
            self.database.write(jobs.fail, job)
            self.ring()
        self.announce(job.address.channel)

    def _attempt(self, job: Job, avoid: frozenset[str]) -> Callable[[Connection], None]:
        """Write, outside any transaction, and return the change that records the outcome."""
        order = Order(Request.from_json(job.request), secrets.randbits(SEED_BITS), avoid)
        started = time.monotonic()
        try:
            piece = self.writer.write(order, started + self.settings.write_seconds)
        except RefusalError as refusal:
            return partial(jobs.refuse, job=job, reply=str(refusal))
        except TimeoutError:
            log.warning("Job %d ran out of time", job.id)
            return partial(jobs.time_out, job=job)
        log.info("Job %d written in %.2f s", job.id, time.monotonic() - started)
        return partial(jobs.finish, job=job, piece=piece.to_json())

    @contextmanager
    def _leased(self, batch: list[Job]) -> Iterator[None]:
        """Renew the batch's leases meanwhile, but not for a writer stuck past every deadline."""
        lease = self.settings.lease_seconds
        limit = time.monotonic() + len(batch) * self.settings.write_seconds
        done = threading.Event()

        def renew() -> None:
            while not done.wait(lease / 4) and time.monotonic() < limit:
                try:
                    self.database.write(jobs.renew, batch, lease)
                except UNAVAILABLE as error:
                    log.warning("Cannot renew a lease: %s", cause(error))

        threading.Thread(target=renew, name="lease", daemon=True).start()
        try:
            yield
        finally:
            done.set()
