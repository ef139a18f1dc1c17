"""Long polling that confirms an update only after its effect is committed.

python-telegram-bot's own updater confirms first and handles later, so a crash loses its queue.
"""

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable
from typing import Any

from telegram import Bot
from telegram.error import EndPointNotFound, TelegramError

from bot.telegram.connection import READ_SECONDS, WRONG_TOKEN
from bot.telegram.pacing import pause_after
from bot.telegram.patience import pauses
from ops.errors import ServiceError

log = logging.getLogger(__name__)

POLL_SECONDS = 30
KINDS = ["message", "callback_query"]  # Telegram remembers the last list that it was given


async def poll(bot: Bot, handle: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
    # `Bot.get_updates` fails on a whole batch, for ever, if it cannot decode one update in it.
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    while True:
        # An offset is used only until Telegram has seen it: after a quiet week ids start anew.
        offset = None
        while updates := await _fetch(bot, offset):
            for update in updates:
                await handle(update)
            offset = updates[-1]["update_id"] + 1


async def _fetch(bot: Bot, offset: int | None) -> list[dict[str, Any]]:
    query = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": KINDS}
    pause = pauses()
    while True:
        try:
            updates: list[dict[str, Any]] = await bot.do_api_request(
                "getUpdates", query, read_timeout=POLL_SECONDS + READ_SECONDS
            )
            return updates
        except EndPointNotFound:  # how this call reports a revoked token
            raise ServiceError(WRONG_TOKEN) from None
        except TelegramError as error:
            log.warning("Cannot get updates: %s", error)
            await asyncio.sleep(pause_after(error, next(pause)))
