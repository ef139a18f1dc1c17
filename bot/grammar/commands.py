"""Split a message into its command and the rest, and tell whether it is meant for this bot."""

from dataclasses import dataclass

from bot.grammar.tables import meanings
from bot.grammar.text import Text

PLAIN = ""
UNKNOWN = "unknown"


@dataclass(frozen=True)
class Command:
    name: str  # a command's English name, PLAIN or UNKNOWN
    body: Text


def read_command(text: Text, username: str | None, private: bool) -> Command | None:
    """Give the command, or None for another bot's command and for a group's own talk."""
    found = text.find("address")
    if found is None:
        return Command(PLAIN, text) if private else None
    ours = (username or "").lstrip("@").lower()
    named = bool(ours) and found["bot"] == ours
    if not found["slash"]:
        if named:
            return Command(PLAIN, text[found.end() :])
        return Command(PLAIN, text) if private else None
    if found["bot"] and ours and not named:
        return None
    if word := found["shortcut"]:
        body = Text.of(f"{text.group(found, 'shortcut')} {text.typed[found.end() :]}")
        return Command(meanings("shortcut")[word], body)
    if word := found["command"]:
        return Command(meanings("command")[word], text[found.end() :])
    return Command(UNKNOWN, text) if private or named else None
