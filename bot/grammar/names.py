"""Find the characters that a piece must carry: a couplet's name, an acrostic's heads."""

import re

from bot.grammar.tables import patterns, search
from bot.grammar.text import Text
from models.script import HAN


def take_first_word(text: Text) -> str:
    """Take the heads that follow /acrostic, unless a sentence stands there."""
    found = text.find("first_word")
    if found is None or search("no_heads", found[0]):
        return ""
    text.drop(found)
    return _characters(text.group(found, "name"))


def read_heads(text: Text) -> str:
    """Take the heads that a sentence gives for an acrostic."""
    names = ["stated_name", "likely_name"] if text.find("mentions_name") else []
    return _first(
        text, "given_heads", "embedded_name", *names, "likely_heads", "stated_name", "last_heads"
    )


def read_name(text: Text, kind: str) -> str:
    """Take the name that is to be worked in. For a couplet it is enough to state one."""
    if text.remove("declined_name"):
        return ""
    wanted = text.find("wants_name")
    if not wanted and kind != "couplet":
        return ""
    guesses = ["likely_name", "long_name"] if wanted else []
    return (
        _first(text, "embedded_name", "given_heads")
        or _couple(text)
        or _first(text, "stated_name", *guesses)
    )


def _first(text: Text, *names: str) -> str:
    """Take the first match whose `name` groups are quoted or hold no request words."""
    for pattern in (pattern for name in names for pattern in patterns(name)):
        groups = [group for group in pattern.groupindex if group.startswith("name")]
        for found in pattern.finditer(text.folded):
            if not any(search("not_a_name", found[group]) for group in groups):
                text.drop(found)
                return "".join(_characters(text.group(found, group)) for group in groups)
    return ""


def _couple(text: Text) -> str:
    """Join two people's names, without the surnames where both would not fit."""
    found = text.find("two_names")
    if found is None:
        return ""
    text.drop(found)
    return text.group(found, "first")[-2:] + text.group(found, "second")[-2:]


def _characters(typed: str) -> str:
    """Drop the quotes, pauses and conjunctions between the parts of a name."""
    return re.sub(rf"(?<=\W)[和与與跟及同](?=[“「『‘\"])|(?!{HAN})\W", "", typed) or typed
