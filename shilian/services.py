"""The long-running commands, wired together. Each raises `ServiceError` when it cannot run."""

import asyncio
import io
import signal
import sys
import threading
import uuid
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from bot.telegram import service
from bot.telegram.connection import connect
from bot.terminal import Terminal
from ops.errors import ServiceError
from ops.logs import configure_logging, redact
from ops.settings import Settings
from shilian import loading
from storage.database import UNAVAILABLE, Database, OpenError, cause
from workers.bench import Writer
from workers.broker import check_broker, redis_queue
from workers.embedded import embedded_queue
from workers.standalone import StandaloneWorker
from workers.sweeper import Sweeper

LoadWriter = Callable[[Settings], Writer]


def serve(settings: Settings, load_writer: LoadWriter = loading.load_writer) -> None:
    """The bot and a worker in one process."""
    _start_logs(settings, "INFO")
    _run_until_stopped(answer_embedded(settings, load_writer))


def bot(settings: Settings) -> None:
    """The bot alone, for workers that it reaches through Redis."""
    _start_logs(settings, "INFO")
    _run_until_stopped(answer_distributed(settings))


def worker(settings: Settings, load_writer: LoadWriter = loading.load_writer) -> None:
    _start_logs(settings, "INFO")
    check_broker(settings.require_broker())
    _open(settings).close()
    StandaloneWorker(settings, partial(load_writer, settings)).run()


def chat(settings: Settings, load_writer: LoadWriter = loading.load_writer) -> None:
    """The bot in the terminal, with a worker and a channel of its own."""
    _start_logs(settings, "WARNING")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    channel, replied = f"terminal:{uuid.uuid4().hex}", threading.Event()
    with _interruptible(), closing(_open(settings)) as database:
        writer = load_writer(settings)
        try:
            with embedded_queue(settings, database, writer, channel, replied.set) as ring:
                Terminal(database, channel, ring, replied, Sweeper(settings, database, ring)).run()
        except UNAVAILABLE as error:
            raise _database_error(error) from None


async def answer_embedded(settings: Settings, load_writer: LoadWriter) -> None:
    async with connect(settings) as telegram:
        with closing(_open(settings)) as database:
            writer = await asyncio.to_thread(load_writer, settings)
            queue = partial(embedded_queue, settings, database, writer)
            await service.run(telegram, settings, database, queue)


async def answer_distributed(settings: Settings) -> None:
    async with connect(settings) as telegram:
        broker = settings.require_broker()
        check_broker(broker)
        with closing(_open(settings)) as database:
            await service.run(telegram, settings, database, partial(redis_queue, broker))


def _start_logs(settings: Settings, default_level: str) -> None:
    token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
    configure_logging(settings.log_level or default_level, token)


def _open(settings: Settings) -> Database:
    try:
        return Database.open(settings.database_url.get_secret_value())
    except OpenError as error:
        raise _database_error(error) from None


def _database_error(error: Exception) -> ServiceError:
    return ServiceError(f"Cannot use the database (SHILIAN_DATABASE_URL): {redact(cause(error))}")


def _run_until_stopped(main: Coroutine[None, None, None]) -> None:
    with _interruptible():
        asyncio.run(main)


@contextmanager
def _interruptible() -> Iterator[None]:
    """End quietly on Ctrl-C or SIGTERM, also in a background job, which starts deaf to SIGINT."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        yield
