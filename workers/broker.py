"""Redis as the doorbell both ways: Celery wakes a worker, a published message wakes the sender."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from celery import Celery
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from ops.errors import ServiceError
from workers.app import make_app, ring

log = logging.getLogger(__name__)

# Without these a frozen Redis blocks its caller for ever.
_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}


def redis_app(url: str) -> Celery:
    return make_app(
        url,
        queue="shilian",
        # An acknowledgement kept in Redis fails when Redis is away, and the worker, its one
        # prefetch slot never freed, then takes no task again.
        broker_transport_options={**_TIMEOUTS, "max_retries": 0, "ack_emulation": False},
        # A busy worker must not hold a ring that an idle one could answer.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
    )


class Replies:
    """Tells a channel's sender that it has a message. The sweeper makes up for a lost word."""

    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 1), **_TIMEOUTS)

    def announce(self, channel: str) -> None:
        try:
            self._redis.publish(f"shilian:{channel}", "")
        except RedisError as error:
            log.warning("The broker is unavailable: %s", error)

    def listen(self, channel: str, on_reply: Callable[[], None], stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(f"shilian:{channel}")
                    while not stop.is_set():
                        if subscription.get_message(timeout=1) and not stop.is_set():
                            on_reply()
            except RedisError:
                stop.wait(1)
        self._redis.close()


def check_broker(url: str) -> None:
    try:
        with Redis.from_url(url, retry=Retry(NoBackoff(), 0), **_TIMEOUTS) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise ServiceError(f"Cannot use Redis at SHILIAN_BROKER_URL: {error}") from None


@contextmanager
def redis_queue(
    url: str, channel: str, on_reply: Callable[[], None]
) -> Iterator[Callable[[], None]]:
    """Hear of the channel's replies while the context lasts, and yield the doorbell."""
    stop = threading.Event()
    listen = partial(Replies(url).listen, channel, on_reply, stop)
    threading.Thread(target=listen, name="replies", daemon=True).start()
    try:
        with redis_app(url) as app:
            yield partial(ring, app)
    finally:
        stop.set()
