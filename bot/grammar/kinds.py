"""Tell which kind of piece a text asks for."""

import re

from bot.grammar.answers import refusal
from bot.grammar.commands import PLAIN
from bot.grammar.lines import has_line
from bot.grammar.text import Text


def read_kind(text: Text, command: str) -> tuple[str, bool]:
    """Give the kind, and whether the text asks for it in words.

    Only an outright request overrides a command: `/poem 春联` is a poem about 春联.
    """
    if _asks_match(text, command):
        return "match", True
    if command == "match" and not text.find("other_than_match"):
        return command, False
    declined = text.remove("declined")
    found = text.find("outright_request") or _loose_request(text, command)
    if found and found["unoffered"]:
        raise refusal("not_offered", what=text.group(found, "unoffered"))
    if found["couplet"] if found else command == "couplet":
        kind = "couplet"
    else:
        kind = "acrostic" if command == "acrostic" or text.find("asks_heads") else "poem"
    return kind, bool(found or declined or text.find("bare_request"))


def _asks_match(text: Text, command: str) -> bool:
    cue = "asks_match" if command in (PLAIN, "match") else "outright_match"
    if not text.find(cue) or text.find("describes_piece"):
        return False
    return has_line(text) or not text.find("outright_request")


def _loose_request(text: Text, command: str) -> re.Match[str] | None:
    """Find a mere mention of a kind, which counts unless the command names another."""
    found = text.find("loose_request")
    if found is None or command == PLAIN:
        return found
    if command == "couplet":
        return found if found["couplet"] else None
    return found if not found["couplet"] and text.find("described_poem") else None
