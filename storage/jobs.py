"""The job state machine.

    queued → running → done | refused | timed_out | failed
      ↑ ↓       ↓
      ↑ expired ↓
      └─────────┘  after a failure, while attempts remain

A job closes once, by a conditional UPDATE, and its one reply is posted in the same transaction.
"""

import time
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import takewhile
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from storage import chats, outbox, results
from storage.chats import Address
from storage.tables import jobs

MAX_ATTEMPTS = 3


class State(StrEnum):
    """The last three are also the names of the apologies that they post."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    REFUSED = "refused"
    TIMED_OUT = "timed_out"
    FAILED = "failed"
    EXPIRED = "expired"


_QUEUED = jobs.c.state == State.QUEUED
_RUNNING = jobs.c.state == State.RUNNING
_UNLEASED = {"worker": None, "lease_until": None}


@dataclass(frozen=True)
class Job:
    """One attempt at a job. Once the lease is lost, nothing done with it has any effect."""

    id: int
    address: Address
    request: dict[str, Any]
    worker: str
    attempt: int

    @property
    def held(self) -> ColumnElement[bool]:
        return (jobs.c.id == self.id) & _held_by(self.worker) & (jobs.c.attempts == self.attempt)


@dataclass(frozen=True)
class Batch:
    jobs: list[Job]
    more: bool  # whether others still wait


def add(connection: Connection, address: Address, person_id: int, request: dict[str, Any]) -> None:
    values = {
        "person_id": person_id,
        "request": request,
        "state": State.QUEUED,
        "turn": _next_turn(connection, address),
        "attempts": 0,
        "created_at": time.time(),
    }
    connection.execute(insert(jobs), asdict(address) | values)


def claim(
    connection: Connection, worker: str, size: int, lease: float, channel: str | None = None
) -> Batch:
    """Take the next jobs, of one channel or of any. A job that was tried before comes alone."""
    queue = select(jobs).where(_QUEUED).order_by(jobs.c.turn, jobs.c.id).limit(size + 1)
    if channel:
        queue = queue.where(jobs.c.channel == channel)
    waiting = connection.execute(queue.with_for_update(skip_locked=True)).all()
    taken = list(takewhile(lambda row: not row.attempts, waiting[:size])) or waiting[:1]
    if taken:
        connection.execute(
            update(jobs)
            .where(jobs.c.id.in_([row.id for row in taken]))
            .values(state=State.RUNNING, attempts=jobs.c.attempts + 1)
            .values(worker=worker, lease_until=time.time() + lease)
        )
    batch = [Job(row.id, Address.of(row), row.request, worker, row.attempts + 1) for row in taken]
    return Batch(batch, more=len(waiting) > len(taken))


def renew(connection: Connection, batch: list[Job], lease: float) -> None:
    for job in batch:
        connection.execute(update(jobs).where(job.held).values(lease_until=time.time() + lease))


def finish(connection: Connection, job: Job, piece: dict[str, Any]) -> None:
    """Store and post the piece; try again if the chat got the same one meanwhile."""
    chats.lock(connection, job.address)
    if results.is_repeat(connection, job.address, piece["fingerprint"]):
        fail(connection, job)
        return
    for address in _close(connection, job.held, State.DONE):
        outbox.add(connection, address, result_id=results.add(connection, job.id, piece))


def refuse(connection: Connection, job: Job, reply: str) -> None:
    for address in _close(connection, job.held, State.REFUSED):
        outbox.add(connection, address, text=reply)


def time_out(connection: Connection, job: Job) -> None:
    _apologise(connection, job.held, State.TIMED_OUT)


def fail(connection: Connection, job: Job) -> None:
    _retry(connection, job.held)


def release(connection: Connection, job: Job) -> None:
    """Hand back a job that was not begun, at no cost in attempts."""
    released = update(jobs).values(state=State.QUEUED, attempts=job.attempt - 1, **_UNLEASED)
    connection.execute(released.where(job.held))


def take_back(connection: Connection, worker: str) -> None:
    """Free at once what a worker of this name left running when it died."""
    _retry(connection, _held_by(worker))


def sweep(connection: Connection, expire_before: float) -> None:
    """Free the jobs of dead workers, and give up on those that have waited since before then."""
    _apologise(connection, _QUEUED & (jobs.c.created_at < expire_before), State.EXPIRED)
    _retry(connection, _RUNNING & (jobs.c.lease_until < time.time()))


def any_open(connection: Connection, channel: str) -> bool:
    is_open = jobs.c.state.in_([State.QUEUED, State.RUNNING])
    channels = select(jobs.c.channel).where(is_open).distinct()
    return channel in connection.scalars(channels).all()


def any_queued(connection: Connection) -> bool:
    return connection.scalar(select(jobs.c.id).where(_QUEUED).limit(1)) is not None


def _held_by(worker: str) -> ColumnElement[bool]:
    return _RUNNING & (jobs.c.worker == worker)


def _next_turn(connection: Connection, address: Address) -> int:
    """The turn being served, or the one after the chat's last. Each part is one index look-up."""
    states = (_QUEUED, _RUNNING)
    firsts = [select(func.min(jobs.c.turn)).where(state) for state in states]
    nexts = [
        select(func.max(jobs.c.turn) + 1).where(state, address.holds(jobs)) for state in states
    ]
    row = connection.execute(select(*(part.scalar_subquery() for part in firsts + nexts))).one()
    serving = min((turn for turn in row[:2] if turn is not None), default=0)
    return int(max([serving, *(turn for turn in row[2:] if turn is not None)]))


def _close(connection: Connection, which: ColumnElement[bool], state: State) -> list[Address]:
    closed = update(jobs).where(which).values(state=state, closed_at=time.time(), lease_until=None)
    place = (jobs.c.channel, jobs.c.chat_id, jobs.c.thread_id, jobs.c.reply_to)
    return [Address.of(row) for row in connection.execute(closed.returning(*place))]


def _apologise(connection: Connection, which: ColumnElement[bool], state: State) -> None:
    for address in _close(connection, which, state):
        outbox.add(connection, address, apology=state)


def _retry(connection: Connection, which: ColumnElement[bool]) -> None:
    spent = jobs.c.attempts >= MAX_ATTEMPTS
    _apologise(connection, which & spent, State.FAILED)
    connection.execute(update(jobs).where(which, ~spent).values(state=State.QUEUED, **_UNLEASED))
