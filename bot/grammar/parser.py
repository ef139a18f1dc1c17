"""From a message to a request or an answer."""

from typing import Any

from bot.grammar.answers import Answer, refusal, say
from bot.grammar.commands import PLAIN, UNKNOWN, Command, read_command
from bot.grammar.options import read_book
from bot.grammar.requests import read_request
from bot.grammar.tables import meanings, table
from bot.grammar.text import Text
from models.request import RefusalError, Request
from models.script import is_traditional, traditional

_LONGEST_MESSAGE = 4096  # Telegram's own limit


def parse(
    text: str, *, username: str | None = None, private: bool = True
) -> Request | Answer | None:
    """Read one message. None means that it is not meant for the bot called `username`."""
    message = Text.of(text[:_LONGEST_MESSAGE])
    command = read_command(message, username, private)
    if command is None:
        return None
    in_traditional = is_traditional(message.typed)
    kind = _purpose(command)
    try:
        if kind == "check":
            fields = _check(command)
        elif kind in ("help", "start"):
            fields = {"text": _guide(kind, None if private else username)}
        elif kind == UNKNOWN:
            raise refusal("unknown_command")
        else:
            return _screened(read_request(command, in_traditional))
    except RefusalError as error:
        fields = {"text": str(error), "error": str(error)}
    if in_traditional:
        fields = _in_traditional(fields, own=message.typed.split())
    return Answer(fields["text"], {"kind": kind or "poem", **fields})


def _purpose(command: Command) -> str:
    """Give the command, or the one that plain text asks for in words."""
    if command.name != PLAIN:
        return command.name
    if not command.body.typed or command.body.find("help_question"):
        return "help"
    return "check" if command.body.find("check_question") else PLAIN


def _guide(kind: str, username: str | None) -> str:
    poets = "、".join(table("meanings")["poet"])
    parts = [say(kind, poets=poets)]
    if username:
        parts.append(say("in_groups", username=username.lstrip("@")))
    return "\n\n".join(parts)


def _check(command: Command) -> dict[str, Any]:
    from models.prosody import check, describe

    body = command.body
    book = read_book(body)
    body.remove("check_words")
    if not body.rest():
        raise refusal("empty_check")
    verdict = check(body.rest(), book or None)
    return {"text": describe(verdict)}


def _screened(request: Request) -> Request:
    return request


def _in_traditional(value: Any, own: list[str]) -> Any:
    if isinstance(value, dict):
        return {key: _in_traditional(item, own) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_traditional(item, own) for item in value]
    return traditional(value, own=own) if isinstance(value, str) else value
