"""Waiting out a failure that will pass."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeVar

from storage.database import REJECTED, UNAVAILABLE, cause

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

FIRST_PAUSE = 0.1
LONGEST_PAUSE = 5.0


def pauses() -> Iterator[float]:
    pause = FIRST_PAUSE
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_PAUSE)


async def persist(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Make a call to the database off the event loop, again and again until it answers."""
    pause = pauses()
    while True:
        try:
            return await asyncio.to_thread(call, *args, **kwargs)
        except REJECTED:
            raise
        except UNAVAILABLE as error:
            log.warning("The database is unavailable: %s", cause(error))
            await asyncio.sleep(next(pause))
