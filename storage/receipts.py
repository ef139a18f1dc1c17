"""Makes a second delivery of the same event harmless."""

import time

from sqlalchemy import Connection, delete

from storage.database import upsert
from storage.tables import receipts


def is_first(connection: Connection, channel: str, key: str) -> bool:
    """Whether the event is new. Commit its effect in the same transaction."""
    receipt = upsert(connection, receipts).on_conflict_do_nothing().returning(receipts.c.key)
    values = {"channel": channel, "key": key, "created_at": time.time()}
    return connection.scalar(receipt, values) is not None


def prune(connection: Connection, before: float) -> None:
    connection.execute(delete(receipts).where(receipts.c.created_at < before))
