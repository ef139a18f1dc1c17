"""Find the characters that a piece must carry: a couplet's name, an acrostic's heads."""

import re

from bot.grammar.options import Options
from bot.grammar.tables import patterns, search
from bot.grammar.text import Text
from models.script import is_han


def take_first_word(text: Text) -> str:
    """Take the heads that follow /acrostic, unless a sentence stands there."""
    found = text.find("first_word")
    if found is None or search("no_heads", found[0]):
        return ""
    text.drop(found)
    return _characters(text.group(found))


def read_heads(text: Text) -> str:
    """Take the heads that a sentence gives for an acrostic."""
    return _first(text, "given_heads", "embedded_name", "likely_heads", "stated_name", "last_heads")


def read_name(text: Text, options: Options, mentions: bool) -> None:
    """Take the name that is to be worked in, or with `mentions` one that is merely stated."""
    name = _first(text, "embedded_name")
    if not name and (mentions or text.find("wants_name")):
        name = _two_names(text) or _first(text, "stated_name")
    if not name and text.find("wants_name"):
        name = _first(text, "likely_name")
    if name:
        options.set("name", name, name)


def _first(text: Text, *names: str) -> str:
    for name in names:
        for pattern in patterns(name):
            for found in pattern.finditer(text.folded):
                groups = [
                    g for g, value in found.groupdict().items() if g.startswith("name") and value
                ]
                if not any(search("not_a_name", found[group]) for group in groups):
                    text.drop(found)
                    return "".join(_characters(text.group(found, group)) for group in groups)
    return ""


def _two_names(text: Text) -> str:
    """Join the names of a couple, without their surnames where both would not fit."""
    found = text.find("two_names")
    if found is None:
        return ""
    text.drop(found)
    first, second = text.group(found, "first"), text.group(found, "second")
    if len(first) == len(second) <= 2:
        return first + second
    return first[-2:] + second[-2:]


def _characters(typed: str) -> str:
    """Drop the quotes, commas and conjunctions between the parts of a name."""
    joined = re.sub(r"(?<=[”」』’\"])[和与與跟及同](?=[“「『‘\"])", "", typed)
    return "".join(c for c in joined if c.isalnum() or is_han(c))
