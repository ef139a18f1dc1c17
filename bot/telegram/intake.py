"""Gives each update its effect, however it was delivered."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from telegram import Bot, CallbackQuery, Chat, Message, Update
from telegram.error import TelegramError

from bot import desk
from bot.desk import Effect, Event
from bot.notices import NOTICES
from bot.telegram.buttons import read_press
from bot.telegram.patience import persist
from storage import chats
from storage.chats import Address
from storage.database import Database

log = logging.getLogger(__name__)


@dataclass
class Intake:
    bot: Bot
    database: Database
    channel: str
    on_job: Callable[[], None]
    on_reply: Callable[[], None]
    background: asyncio.TaskGroup

    async def handle(self, fields: dict[str, Any]) -> None:
        """Return once the update may be confirmed. One that cannot be read holds up no other."""
        try:
            update = Update.de_json(fields, self.bot)
            if update.message:
                await self._message(update.message)
            elif update.callback_query:
                await self._press(update.callback_query)
        except Exception:
            log.exception("Update %s was skipped", fields.get("update_id"))

    async def _message(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            old = Address(self.channel, message.chat_id)
            await persist(self.database.write, chats.move, old, message.migrate_to_chat_id)
        elif person_id := _author(message):
            effect = await persist(self._take, message, person_id)
            if effect is Effect.JOB:
                self.on_job()
            elif effect is Effect.REPLY:
                self.on_reply()

    def _take(self, message: Message, person_id: int) -> Effect:
        # A chain of replies has a thread id too, but Telegram accepts only a topic's.
        thread_id = message.message_thread_id if message.is_topic_message else None
        address = Address(self.channel, message.chat_id, thread_id, message.message_id)
        event = Event(f"message:{message.chat_id}:{message.message_id}", address, person_id)
        private = message.chat.type == Chat.PRIVATE
        if text := message.text or message.caption:
            return desk.take_text(
                self.database, event, text, username=self.bot.username, private=private
            )
        if private and message.effective_attachment:
            return desk.take_other(self.database, event)
        return Effect.NONE

    async def _press(self, query: CallbackQuery) -> None:
        toast = NOTICES["not_rated"]
        if query.message and (press := read_press(query.data or "")):
            address = Address(self.channel, query.message.chat.id)
            event = Event(f"press:{query.id}", address, query.from_user.id)
            toast = await persist(desk.take_rating, self.database, event, *press)
        self.background.create_task(_answer(query, toast))


def _author(message: Message) -> int | None:
    """The person, or the chat that one writes as; None for a bot or Telegram's own forward."""
    if message.is_automatic_forward:
        return None
    if message.sender_chat:
        return message.sender_chat.id
    return message.from_user.id if message.from_user and not message.from_user.is_bot else None


async def _answer(query: CallbackQuery, toast: str) -> None:
    try:
        await query.answer(toast)
    except TelegramError as error:  # too late for the toast, most often; the rating stands
        log.info("A press was not answered: %s", error)
