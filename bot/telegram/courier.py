"""Gets one message to its chat, and knows what each of Telegram's errors means."""

import asyncio
import logging
from dataclasses import replace

import httpx
from telegram import Bot, LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError, TimedOut

from bot.notices import text_of
from bot.telegram.buttons import rating_row
from bot.telegram.pacing import Pacer, pause_after
from bot.telegram.patience import pauses, persist
from storage import chats, outbox
from storage.chats import Address
from storage.database import Database
from storage.outbox import Delivery, Outgoing

log = logging.getLogger(__name__)

_NEVER_LEFT = (httpx.ConnectTimeout, httpx.PoolTimeout)


class Courier:
    def __init__(self, bot: Bot, database: Database) -> None:
        self._bot = bot
        self._database = database
        self._pacer = Pacer()

    async def deliver(self, message: Outgoing) -> None:
        """Return when the message is closed, or has moved with its chat and is to be read again."""
        try:
            state = await self._insist(message)
        except ChatMigrated as moved:
            await persist(self._database.write, chats.move, message.address, moved.new_chat_id)
            return
        except (Forbidden, BadRequest) as error:
            log.warning("Message %d was dropped: %s", message.id, error)
            if isinstance(error, Forbidden):
                await persist(self._database.write, chats.mark_blocked, message.address)
            state = Delivery.DROPPED
        await persist(self._database.write, outbox.close, message.id, state)

    async def _insist(self, message: Outgoing) -> Delivery:
        address, pause, doubted = message.address, pauses(), False
        while True:
            try:
                await self._send(message, address)
                return Delivery.SENT
            except (ChatMigrated, Forbidden):
                raise
            except BadRequest as error:
                if (plainer := _without_what_is_gone(address, error)) == address:
                    raise
                address = plainer
            except TelegramError as error:
                log.warning("Message %d was not acknowledged: %s", message.id, error)
                if _may_have_arrived(error):
                    if doubted:
                        return Delivery.UNCONFIRMED
                    doubted = True
                await asyncio.sleep(pause_after(error, next(pause)))

    async def _send(self, message: Outgoing, address: Address) -> None:
        """With no parse mode, so that whatever people wrote stays text."""
        reply = None
        if address.reply_to:
            reply = ReplyParameters(address.reply_to, allow_sending_without_reply=True)
        await self._pacer.admit(address.chat_id)
        try:
            await self._bot.send_message(
                address.chat_id,
                text_of(message),
                message_thread_id=address.thread_id,
                reply_parameters=reply,
                reply_markup=rating_row(message.result_id) if message.result_id else None,
                link_preview_options=LinkPreviewOptions(is_disabled=True),
            )
        finally:
            self._pacer.record(address.chat_id)


def _without_what_is_gone(address: Address, error: BadRequest) -> Address:
    reason = error.message.lower()
    if "message to be replied not found" in reason:
        return replace(address, reply_to=None)
    if "message thread not found" in reason:
        return replace(address, thread_id=None)
    return address


def _may_have_arrived(error: TelegramError) -> bool:
    return isinstance(error, TimedOut) and not isinstance(error.__cause__, _NEVER_LEFT)
