import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from shilian import services
from tests.rigs.waiting import PATIENCE


@contextmanager
def serving(settings, writer):
    """`serve` on a thread. Yields its future."""
    with (
        asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner,
        ThreadPoolExecutor() as pool,
    ):
        loop = runner.get_loop()
        task = loop.create_task(services.answer_embedded(settings, lambda _: writer))
        running = pool.submit(loop.run_until_complete, task)
        try:
            yield running
        finally:
            if not running.done():
                loop.call_soon_threadsafe(task.cancel)
                with suppress(asyncio.CancelledError):
                    running.result(PATIENCE)
