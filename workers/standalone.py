"""A worker of its own on Redis: a parent that never loads the model, and one child that does."""

import logging
import multiprocessing
import os
import signal
import socket
from collections.abc import Callable
from functools import partial
from typing import Any

from celery import signals

from ops.errors import ServiceError
from ops.settings import Settings
from storage.database import Database
from workers.app import ALONE, on_ring, ring
from workers.bench import Bench, Writer
from workers.broker import Replies, redis_app

log = logging.getLogger(__name__)

LOAD_SECONDS = 300  # Celery kills a child that takes longer to start; its default is 4


class StandaloneWorker:
    """A child that dies, or sticks past every deadline of its batch, is replaced."""

    def __init__(self, settings: Settings, load_writer: Callable[[], Writer]) -> None:
        self._settings = settings
        self._load_writer = load_writer
        self._app = redis_app(settings.require_broker())
        self._stopping = multiprocessing.Event()
        self._faults: multiprocessing.SimpleQueue[str] = multiprocessing.SimpleQueue()
        self._bench: Bench | None = None

    def run(self) -> None:
        """Work until SIGTERM or Ctrl-C, and then until the piece in hand is stored."""
        self._app.conf.update(
            task_time_limit=(self._settings.batch_size + 1) * self._settings.write_seconds,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_pool_start_method="fork",
            worker_proc_alive_timeout=LOAD_SECONDS,
        )
        on_ring(self._app, self._work)
        # With a receiver here, Celery leaves the redacting log handler alone.
        signals.setup_logging.connect(lambda **_: None, weak=False)
        signals.worker_shutting_down.connect(lambda **_: self._stopping.set(), weak=False)
        signals.worker_process_init.connect(self._set_up_child)
        worker = self._app.Worker(
            pool="prefork", concurrency=1, quiet=True, redirect_stdouts=False, **ALONE
        )
        worker.start()
        if not self._faults.empty():
            raise ServiceError(self._faults.get())
        if worker.exitcode and not self._stopping.is_set():
            raise ServiceError("The worker stopped on an error; the log has its cause.")

    def _set_up_child(self, **_: Any) -> None:
        try:
            writer = self._load_writer()
        except ServiceError as error:
            self._faults.put(str(error))
            os.kill(os.getppid(), signal.SIGTERM)
            return
        self._bench = Bench(
            name=f"{socket.gethostname()}:{os.getpid()}",
            database=Database(self._settings.database_url.get_secret_value()),
            writer=writer,
            settings=self._settings,
            ring=partial(ring, self._app),
            announce=Replies(self._settings.require_broker()).announce,
            stopping=self._stopping,
        )
        log.info("Worker %s is ready", self._bench.name)

    def _work(self) -> None:
        if self._bench:
            self._bench.work()
