"""The Celery app and its one task, which tells a worker to look at the jobs table."""

import logging
from collections.abc import Callable
from typing import Any

from celery import Celery
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)

TASK = "shilian.write"

# Workers need nothing from one another.
ALONE = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}


def make_app(broker_url: str, queue: str, **options: Any) -> Celery:
    app = Celery("shilian", set_as_current=False, fixups=[])
    app.conf.update(
        # Unlike `broker_url`, these two are not overridden by another program's CELERY_BROKER_URL.
        broker_read_url=broker_url,
        broker_write_url=broker_url,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        accept_content=["json"],
        task_default_queue=queue,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        **options,
    )
    return app


def on_ring(app: Celery, work: Callable[[], None]) -> None:
    @app.task(name=TASK, shared=False, lazy=False)  # type: ignore[untyped-decorator]
    def write() -> None:
        work()


def ring(app: Celery) -> None:
    """Wake a worker. A ring that is lost or doubled does no harm: the sweeper rings again."""
    try:
        app.send_task(TASK, ignore_result=True)
    except OperationalError as error:
        log.warning("The broker is unavailable: %s", error)
