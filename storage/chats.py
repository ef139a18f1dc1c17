"""Chats, and the places in them that replies go to."""

import time
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, update

from storage.database import upsert
from storage.tables import chats, jobs, outbox


@dataclass(frozen=True)
class Address:
    channel: str
    chat_id: int
    thread_id: int | None = None  # a forum topic
    reply_to: int | None = None  # the message that asked

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.channel, row.chat_id, row.thread_id, row.reply_to)

    def holds(self, table: Table) -> ColumnElement[bool]:
        """The condition that a row of `table` belongs to this chat."""
        return (table.c.channel == self.channel) & (table.c.chat_id == self.chat_id)


def hear_from(connection: Connection, address: Address) -> None:
    """A chat that writes to the bot has not shut it out."""
    _set(connection, address, blocked_at=None)


def mark_blocked(connection: Connection, address: Address) -> None:
    _set(connection, address, blocked_at=time.time())


def lock(connection: Connection, address: Address) -> None:
    """Keep the chat's other writers waiting until this transaction ends."""
    connection.execute(chats.select().where(address.holds(chats)).with_for_update())


def move(connection: Connection, old: Address, chat_id: int) -> None:
    """Follow a chat to its new id. Message ids do not carry over."""
    connection.execute(delete(chats).where(old.holds(chats)))
    hear_from(connection, Address(old.channel, chat_id))
    for table in (jobs, outbox):
        moved = update(table).values(chat_id=chat_id, thread_id=None, reply_to=None)
        connection.execute(moved.where(old.holds(table)))


def _set(connection: Connection, address: Address, **values: Any) -> None:
    row = upsert(connection, chats).values(
        channel=address.channel, chat_id=address.chat_id, **values
    )
    connection.execute(row.on_conflict_do_update(index_elements=chats.primary_key, set_=values))
