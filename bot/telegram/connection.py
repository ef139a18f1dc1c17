"""A checked connection to the Bot API."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from telegram import Bot
from telegram.error import InvalidToken, TelegramError
from telegram.request import HTTPXRequest

from bot.notices import MENU
from ops.errors import ServiceError
from ops.logs import redact
from ops.settings import Settings

log = logging.getLogger(__name__)

READ_SECONDS = 15.0

WRONG_TOKEN = (
    "Telegram rejected SHILIAN_TELEGRAM_TOKEN. Copy the whole token from @BotFather: "
    "digits, a colon, then letters."
)


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Bot]:
    token = settings.require_token()
    if not re.fullmatch(r"[\w:-]+", token, re.ASCII):
        raise ServiceError(WRONG_TOKEN)
    url = str(settings.telegram_api_url).rstrip("/")
    client = HTTPXRequest(read_timeout=READ_SECONDS)
    bot = Bot(token, f"{url}/bot", f"{url}/file/bot", request=client, get_updates_request=client)
    try:
        await _sign_in(bot, url)
        yield bot
    finally:
        await bot.shutdown()


async def set_menu(bot: Bot) -> None:
    try:
        await bot.set_my_commands(list(MENU.items()))
    except TelegramError as error:
        log.warning("The command menu was not set: %s", error)


async def _sign_in(bot: Bot, url: str) -> None:
    try:
        await bot.initialize()
    except InvalidToken:
        raise ServiceError(WRONG_TOKEN) from None  # its message holds the token
    except TelegramError as error:
        line = (
            f"Cannot reach Telegram at {url} ({error.message[:200]}). "
            "Check the network, HTTPS_PROXY and SHILIAN_TELEGRAM_API_URL."
        )
        raise ServiceError(redact(line, bot.token)) from None
