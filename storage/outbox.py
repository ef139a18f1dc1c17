"""Messages that wait to be sent, in order within each chat."""

import time
from collections.abc import Collection
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from storage.chats import Address
from storage.tables import outbox, results

HEADS = 100  # chats read at a time


class Delivery(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    UNCONFIRMED = "unconfirmed"  # went out, but no answer came
    DROPPED = "dropped"  # the chat cannot be reached


@dataclass(frozen=True)
class Outgoing:
    """Has a text, or a result with its piece, or the name of an apology."""

    id: int
    address: Address
    text: str | None = None
    result_id: int | None = None
    piece: dict[str, Any] | None = None
    apology: str | None = None


def add(
    connection: Connection,
    address: Address,
    *,
    text: str | None = None,
    result_id: int | None = None,
    apology: str | None = None,
) -> None:
    content = {"text": text, "result_id": result_id, "apology": apology}
    status = {"state": Delivery.PENDING, "created_at": time.time()}
    connection.execute(insert(outbox), asdict(address) | content | status)


def heads(connection: Connection, channel: str, skip: Collection[int] = ()) -> list[Outgoing]:
    """The first pending message of each of the channel's chats but `skip`, oldest first."""
    firsts = (
        select(func.min(outbox.c.id))
        .where(outbox.c.channel == channel, outbox.c.state == Delivery.PENDING)
        .where(outbox.c.chat_id.not_in(skip))
        .group_by(outbox.c.chat_id)
    )
    rows = connection.execute(
        select(outbox, results.c.piece)
        .outerjoin(results)
        .where(outbox.c.id.in_(firsts))
        .order_by(outbox.c.id)
        .limit(HEADS)
    )
    return [
        Outgoing(row.id, Address.of(row), row.text, row.result_id, row.piece, row.apology)
        for row in rows
    ]


def close(connection: Connection, message_id: int, state: Delivery) -> None:
    closed = update(outbox).values(state=state, closed_at=time.time())
    connection.execute(closed.where(outbox.c.id == message_id))


def prune(connection: Connection, before: float) -> None:
    connection.execute(
        delete(outbox).where(outbox.c.created_at < before, outbox.c.state != Delivery.PENDING)
    )
