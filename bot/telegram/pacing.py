"""Telegram's flood limits, as sliding windows."""

import asyncio
import time
from collections import deque
from datetime import timedelta
from typing import NamedTuple

from telegram.error import RetryAfter, TelegramError


class Limit(NamedTuple):
    messages: int
    seconds: float


PRIVATE = Limit(5, 5)
GROUP = Limit(20, 60)
OVERALL = Limit(30, 1)


class Window:
    """At most so many messages in any span of that length."""

    def __init__(self, limit: Limit) -> None:
        self._seconds = limit.seconds
        self._times: deque[float] = deque(maxlen=limit.messages)

    def wait(self, now: float) -> float:
        """The seconds until there is room for one more."""
        if len(self._times) != self._times.maxlen:
            return 0
        return max(0, self._times[0] + self._seconds - now)

    def record(self, now: float) -> None:
        self._times.append(now)

    def is_empty(self, now: float) -> bool:
        return not self._times or self._times[-1] + self._seconds <= now


class Pacer:
    """Each chat has one message under way at a time, and waits only for itself and the total."""

    def __init__(self) -> None:
        self._overall = Window(OVERALL)
        self._line = asyncio.Lock()
        self._chats: dict[int, Window] = {}  # the one longest silent comes first

    async def admit(self, chat_id: int) -> None:
        if window := self._chats.get(chat_id):
            await _room_in(window)
        async with self._line:
            await _room_in(self._overall)
            self._overall.record(time.monotonic())

    def record(self, chat_id: int) -> None:
        """Count a message from Telegram's answer, which is no earlier than Telegram counts it."""
        now = time.monotonic()
        window = self._chats.pop(chat_id, None) or Window(GROUP if chat_id < 0 else PRIVATE)
        window.record(now)
        self._chats[chat_id] = window
        while self._chats[quietest := next(iter(self._chats))].is_empty(now):
            del self._chats[quietest]


def pause_after(error: TelegramError, otherwise: float) -> float:
    """The seconds that Telegram asked for, if it did."""
    if not isinstance(error, RetryAfter):
        return otherwise
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def _room_in(window: Window) -> None:
    if wait := window.wait(time.monotonic()):
        await asyncio.sleep(wait)
