"""The running bot: intake, doorbell, sweeper and sender, none of which waits for another."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from telegram import Bot

from bot.telegram.connection import set_menu
from bot.telegram.courier import Courier
from bot.telegram.intake import Intake
from bot.telegram.polling import poll
from bot.telegram.sender import Sender
from ops.errors import ServiceError
from ops.settings import Settings
from storage.database import Database
from workers.sweeper import Sweeper

log = logging.getLogger(__name__)

Signal = Callable[[], Any]

# Given the channel and what to call when it has a reply, yields the doorbell.
OpenQueue = Callable[[str, Signal], AbstractContextManager[Callable[[], None]]]


async def run(bot: Bot, settings: Settings, database: Database, open_queue: OpenQueue) -> None:
    """Serve until cancelled."""
    channel = f"telegram:{bot.id}"
    sender = Sender(Courier(bot, database), database, channel)
    loop, new_job = asyncio.get_running_loop(), asyncio.Event()
    with open_queue(channel, lambda: loop.call_soon_threadsafe(sender.wake)) as ring:
        log.info("@%s is answering", bot.username)
        try:
            async with asyncio.TaskGroup() as tasks:
                intake = Intake(bot, database, channel, new_job.set, sender.wake, tasks)
                tasks.create_task(poll(bot, intake.handle))
                tasks.create_task(_ring_on(new_job, ring))
                tasks.create_task(_sweep(Sweeper(settings, database, ring), sender))
                tasks.create_task(sender.run())
                tasks.create_task(set_menu(bot))
        except* ServiceError as errors:
            raise errors.exceptions[0] from None


async def _ring_on(new_job: asyncio.Event, ring: Callable[[], None]) -> None:
    while True:
        await new_job.wait()
        new_job.clear()
        await asyncio.to_thread(ring)


async def _sweep(sweeper: Sweeper, sender: Sender) -> None:
    while True:
        await asyncio.to_thread(sweeper.sweep)
        sender.wake()
        await asyncio.sleep(sweeper.interval)
