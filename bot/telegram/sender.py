"""Empties a channel's outbox: in order within a chat, and no chat waiting for another."""

import asyncio
import logging

from bot.telegram.courier import Courier
from bot.telegram.patience import LONGEST_PAUSE, persist
from storage import outbox
from storage.database import Database
from storage.outbox import Outgoing

log = logging.getLogger(__name__)

GRACE_SECONDS = 2.0  # for messages under way at a stop, which would otherwise be sent again


class Sender:
    def __init__(self, courier: Courier, database: Database, channel: str) -> None:
        self._courier = courier
        self._database = database
        self._channel = channel
        self._awake = asyncio.Event()
        self._under_way: dict[int, asyncio.Task[None]] = {}  # by chat

    def wake(self) -> None:
        self._awake.set()

    async def run(self) -> None:
        try:
            while True:
                self._awake.clear()
                await self._dispatch()
                await self._awake.wait()
        finally:
            await self._wind_down()

    async def _dispatch(self) -> None:
        # A chat is freed only before the read, which might else see a message that was just sent.
        self._under_way = {chat: task for chat, task in self._under_way.items() if not task.done()}
        busy = list(self._under_way)
        heads = await persist(self._database.read, outbox.heads, self._channel, busy)
        if len(heads) == outbox.HEADS:
            self.wake()
        for message in heads:
            task = asyncio.create_task(self._deliver(message))
            task.add_done_callback(lambda _: self.wake())
            self._under_way[message.address.chat_id] = task

    async def _deliver(self, message: Outgoing) -> None:
        try:
            await self._courier.deliver(message)
        except Exception:
            log.exception("Message %d was not delivered", message.id)
            await asyncio.sleep(LONGEST_PAUSE)

    async def _wind_down(self) -> None:
        if tasks := list(self._under_way.values()):
            await asyncio.wait(tasks, timeout=GRACE_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
