"""Which requests are declined, and which are about someone who must not be slighted."""

import re
from functools import cache

from models.request import Request
from models.screen.folding import BREAK, folded
from models.screen.lists import WordList, abuse, table

_TERM = re.compile(r"\{([a-z_]+)\}")


def objection(request: Request) -> str | None:
    """Give the refusal, in simplified script, if the request is abusive."""
    for text in filter(None, (request.topic, request.name, request.given)):
        if kind := _abuse_in(folded(text), spelt_out=text in (request.name, request.given)):
            reply: str = table("requests")["replies"][kind]
            return reply
    return None


def names_someone(request: Request) -> bool:
    """Say whether the piece will be read as about a person, people, country or faith."""
    if request.name or request.kind == "acrostic":
        return True
    return (
        _rule("mentions", "someone").search(folded(f"{request.topic}.{request.given}")) is not None
    )


def _abuse_in(text: str, spelt_out: bool) -> str | None:
    """Name the kind of abuse. What is `spelt_out` will stand in the reply, as its own words."""
    for kind in table("abuse"):
        if _has_word(kind, text):
            return kind
    text = _rule("excuses", "all").sub(BREAK, text)
    if spelt_out and (
        _words("insult", "insults").occurs_in(text) or _rule("hidden", "insult").search(text)
    ):
        return "insult"
    kinds = table("requests")["rules"]
    return next((kind for kind in kinds if _rule("rules", kind).search(text)), None)


def _has_word(kind: str, text: str) -> bool:
    return _words(kind, "anywhere").occurs_in(text) or any(
        _stands_alone(text, start, start + len(word))
        for start, word in _words(kind, "whole").find(text)
    )


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Say whether a span begins and ends between words. Only a suspect text loads jieba."""
    from models.understanding.words import cut

    return {start, end} <= {at for _, at in cut(text)}


@cache
def _words(kind: str, tier: str) -> WordList:
    words = table("abuse")[kind].get(tier, "")
    return WordList(words.split(), table("innocent")["requests"].split())


@cache
def _rule(section: str, name: str) -> re.Pattern[str]:
    patterns = table("requests")[section][name]
    return re.compile("|".join(f"(?:{_expanded(pattern)})" for pattern in patterns), re.VERBOSE)


def _expanded(pattern: str) -> str:
    """Replace each {term} by the choice between its entries, which may hold terms themselves."""
    terms = {**table("terms"), "insult": " ".join(abuse("insults"))}
    return _TERM.sub(lambda term: f"(?:{_expanded('|'.join(terms[term[1]].split()))})", pattern)
