"""Replies that need no writer."""

from dataclasses import dataclass
from typing import Any

from bot.grammar.tables import table
from models.request import RefusalError


@dataclass(frozen=True)
class Answer:
    """An immediate reply: the text for the chat, and the fields for JSON output."""

    text: str
    fields: dict[str, Any]


def say(message: str, **values: object) -> str:
    """Fill in a message of `messages.toml`, shortening any long value."""
    template: str = table("messages")[message]
    return template.strip().format(**{name: brief(str(value)) for name, value in values.items()})


def refusal(message: str, **values: object) -> RefusalError:
    return RefusalError(say(message, **values))


def brief(text: str, limit: int = 48) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
