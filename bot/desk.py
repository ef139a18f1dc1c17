"""Where what people send takes effect, once, whatever channel it came by.

Each function is one transaction: when it has returned, the event may be confirmed.
"""

import logging
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import Connection

from bot.grammar import Answer, parse
from bot.notices import APOLOGIES, NOTICES
from models.request import Request
from storage import chats, jobs, outbox, ratings, receipts, results
from storage.chats import Address
from storage.database import Database

log = logging.getLogger(__name__)

MESSAGE_UNITS = 4096  # the longest message, in UTF-16 units


@dataclass(frozen=True)
class Event:
    key: str  # the same whenever this event is delivered, and unique in its channel
    address: Address
    person_id: int


class Effect(Enum):
    NONE = auto()
    JOB = auto()
    REPLY = auto()


def take_text(
    database: Database,
    event: Event,
    text: str,
    *,
    username: str | None = None,
    private: bool = True,
) -> Effect:
    # PostgreSQL stores no NUL, and neither database half of a surrogate pair.
    text = text.replace("\0", "").encode(errors="ignore").decode()
    try:
        parsed = parse(text, username=username, private=private)
    except Exception:
        log.exception("Message %s cannot be parsed", event.key)
        return database.write(_record, event, APOLOGIES["unreadable"])
    if parsed is None:
        return Effect.NONE
    return database.write(_record, event, parsed.text if isinstance(parsed, Answer) else parsed)


def take_other(database: Database, event: Event) -> Effect:
    """Answer a message that has no text."""
    return database.write(_record, event, NOTICES["text_only"])


def take_rating(database: Database, event: Event, result_id: int, score: int) -> str:
    """Rate a piece of the event's own chat, and return what to tell the person."""

    def rate(connection: Connection) -> str:
        if not results.belongs_to(connection, event.address, result_id):
            return NOTICES["not_rated"]
        if receipts.is_first(connection, event.address.channel, event.key):
            ratings.rate(connection, result_id, event.person_id, score)
        return NOTICES["rated"].format(score=score)

    return database.write(rate)


def split(text: str) -> list[str]:
    """Cut a text into messages, at line breaks where it can be."""
    parts = []
    while len(units := text.encode("utf-16-le")) > 2 * MESSAGE_UNITS:
        head = units[: 2 * MESSAGE_UNITS].decode("utf-16-le", errors="ignore")
        cut = head.rfind("\n") + 1 or len(head)
        parts.append(text[:cut])
        text = text[cut:]
    return [part for part in [*parts, text] if part.strip()]


def _record(connection: Connection, event: Event, outcome: Request | str) -> Effect:
    if not receipts.is_first(connection, event.address.channel, event.key):
        return Effect.NONE
    chats.hear_from(connection, event.address)
    if isinstance(outcome, Request):
        jobs.add(connection, event.address, event.person_id, outcome.to_json())
        return Effect.JOB
    for part in split(outcome):
        outbox.add(connection, event.address, text=part)
    return Effect.REPLY
