"""Finished pieces."""

import time
from typing import Any

from sqlalchemy import Connection, Select, insert, select

from storage.chats import Address
from storage.tables import jobs, results


def add(connection: Connection, job_id: int, piece: dict[str, Any]) -> int:
    columns = {name: piece[name] for name in ("fingerprint", "engine", "weights", "seed")}
    values = {"job_id": job_id, "piece": piece, "created_at": time.time(), **columns}
    result_id: int = connection.execute(
        insert(results).returning(results.c.id), values
    ).scalar_one()
    return result_id


def fingerprints(connection: Connection, chat: Address) -> frozenset[str]:
    """Of every piece that the chat has had."""
    return frozenset(connection.scalars(_of(chat)))


def is_repeat(connection: Connection, chat: Address, fingerprint: str) -> bool:
    return connection.scalar(_of(chat).where(results.c.fingerprint == fingerprint)) is not None


def belongs_to(connection: Connection, chat: Address, result_id: int) -> bool:
    return connection.scalar(_of(chat).where(results.c.id == result_id)) is not None


def _of(chat: Address) -> Select[Any]:
    return select(results.c.fingerprint).join_from(results, jobs).where(chat.holds(jobs))
