"""A worker on a thread of the bot's own process, on Celery's memory transport."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from celery import Celery
from celery.exceptions import WorkerShutdown
from kombu.transport import memory

from ops.settings import Settings
from storage import jobs
from storage.database import Database
from workers.app import ALONE, make_app, on_ring, ring
from workers.bench import Bench, Writer


class _Channel(memory.Channel):  # type: ignore[misc]
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get()


class BlockingTransport(memory.Transport):  # type: ignore[misc]
    """Waits on its one queue, where the stock transport sleeps between looks at it."""

    Channel = _Channel
    polling_interval = None


@contextmanager
def embedded_queue(
    settings: Settings,
    database: Database,
    writer: Writer,
    channel: str,
    on_reply: Callable[[], None],
) -> Iterator[Callable[[], None]]:
    """Write the channel's jobs while the context lasts, and yield the doorbell.

    On the way out the piece being written is finished, and the rest of its batch handed back.
    """
    app = make_app(
        "memory://localhost/",
        queue=uuid.uuid4().hex,  # the transport's queues are global to the process
        broker_transport=f"{__name__}:BlockingTransport",
        worker_prefetch_multiplier=0,
    )
    doorbell, stopping = partial(ring, app), threading.Event()
    name = f"embedded:{channel}"
    bench = Bench(
        name, database, writer, settings, doorbell, lambda _: on_reply(), stopping, channel
    )

    def work() -> None:
        if stopping.is_set():
            raise WorkerShutdown(0)
        bench.work()

    on_ring(app, work)
    database.write(jobs.take_back, name)
    thread = threading.Thread(target=_consume, args=[app], name="worker", daemon=True)
    thread.start()
    try:
        yield doorbell
    finally:
        stopping.set()
        doorbell()
        thread.join(settings.write_seconds)
        app.close()


def _consume(app: Celery) -> None:
    app.set_current()  # for this thread; the pool looks tasks up there
    app.WorkController(pool="solo", concurrency=1, **ALONE).start()
