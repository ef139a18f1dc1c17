"""From a message to a request or an answer."""

import re
from dataclasses import asdict
from typing import Any

from bot.grammar.answers import Answer, refusal, say
from bot.grammar.commands import PLAIN, UNKNOWN, Command, read_command
from bot.grammar.options import Options, offered_poets, read_options
from bot.grammar.requests import read_request
from bot.grammar.text import Text
from models.prosody import check, describe
from models.request import RefusalError, Request
from models.screen import objection
from models.script import HAN, is_traditional, traditional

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
        fields = _in_traditional(fields, message.typed)
    return Answer(fields["text"], {"kind": kind or "poem", **fields})


def _purpose(command: Command) -> str:
    """Give the command, or the one that plain text asks for in words."""
    if command.name != PLAIN:
        return command.name
    if not command.body.typed or command.body.find("help_question"):
        return "help"
    return "check" if command.body.find("check_question") else PLAIN


def _guide(kind: str, username: str | None) -> str:
    parts = [say(kind, poets=offered_poets())]
    if username:
        parts.append(say("in_groups", username=username.lstrip("@")))
    return "\n\n".join(parts)


def _check(command: Command) -> dict[str, Any]:
    body, options = command.body, Options()
    read_options(body, "book_word", options)
    body.remove("check_words")
    if not body.rest():
        raise refusal("empty_check")
    verdict = check(body.rest(), options["book"] or None)
    return {
        "text": describe(verdict),
        "form": verdict.form,
        "book": verdict.book,
        "lines": verdict.lines,
        "faults": [asdict(fault) for fault in verdict.faults],
    }


def _screened(request: Request) -> Request:
    if reply := objection(request):
        raise RefusalError(reply)
    return request


def _in_traditional(fields: dict[str, Any], typed: str) -> dict[str, Any]:
    """Convert the fields that are read as prose, leaving the person's own words as typed."""

    def convert(reply: str) -> str:
        quoted = [word for word in re.findall("「.+?」", reply) if word[1:-1] in typed]
        return traditional(reply, own=[*quoted, *re.findall(f"{HAN}{{4,}}", typed)])

    converted = {key: convert(fields[key]) for key in ("text", "error") if key in fields}
    if "faults" in fields:
        faults = [fault | {"message": convert(fault["message"])} for fault in fields["faults"]]
        return fields | converted | {"faults": faults}
    return fields | converted
