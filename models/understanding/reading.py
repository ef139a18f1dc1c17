"""Decide what a text is about: apply its denials, join what belongs together, and rank."""

import re
from dataclasses import replace
from functools import cache

from models.understanding import tables
from models.understanding.mentions import Mention, find_mentions
from models.understanding.tables import Entry
from models.understanding.textrank import textrank
from models.understanding.words import rarity

CONTEXT = 16  # characters around a word in which a denial is sought
LONGEST_PHRASE = 7  # a longer topic is prose, where a guess counts only if nothing is sure
RANK_SHARE = 0.3  # of a score that TextRank decides; the kind of subject decides the rest
LATENESS = 0.03  # what a subject loses for each one named before it
SECOND_SHARE = 0.22  # of the best score, below which a word is no subject


def read(text: str) -> list[Entry]:
    """List what a normalised text is about, best first."""
    if whole := tables.lexicon().get(text):
        return [whole]
    text = _pattern("noise").sub("·", text)
    meant = [m for found in find_mentions(text) if (m := _as_meant(found, text))]
    sure = [mention for mention in meant if not mention.guessed]
    return _ranked(_joined(sure if sure and len(text) > LONGEST_PHRASE else meant))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(tables.rules("reading")["patterns"][name], re.VERBOSE)


def _is_denied(mention: Mention, text: str) -> bool:
    before = text[max(0, mention.start - CONTEXT) : mention.start]
    if _pattern("before").search(_pattern("seeming").sub("·", before)):
        return True
    after = text[mention.end : mention.end + CONTEXT]
    return bool(mention.entry.opposite and _pattern("after").match(after))


def _as_meant(mention: Mention, text: str) -> Mention | None:
    """Turn a denied subject into its opposite, or else a regret. A denied feeling is dropped."""
    entry = mention.entry
    if not _is_denied(mention, text):
        return mention
    if entry.opposite:
        return replace(mention, entry=tables.lexicon()[entry.opposite])
    if entry.kind in ("loss", "feeling", "tint"):
        return None
    return replace(mention, entry=replace(entry, mood="感慨", occasion=""), trust=mention.trust / 2)


def _joined(mentions: list[Mention]) -> list[Mention]:
    """Narrow a subject by its company: 祝寿 beside 奶奶 is 女寿."""
    for these, beside, result in _pairs():
        if any(mention.entry.head in beside for mention in mentions):
            entry = tables.lexicon()[result]
            mentions = [replace(m, entry=entry) if m.entry.head in these else m for m in mentions]
    return mentions


@cache
def _pairs() -> list[tuple[set[str], set[str], str]]:
    rows = tables.rows(tables.DATA / "pairs.tsv")
    return [(set(these.split()), set(beside.split()), result) for these, beside, result in rows]


def _ranked(mentions: list[Mention]) -> list[Entry]:
    kinds = tables.rules("reading")["kinds"]
    surest = {m.entry.head: m for m in sorted(mentions, key=lambda m: m.trust)}
    heads = [mention.entry.head for mention in mentions]
    ranks = textrank(heads, {head: rarity(mention.word) for head, mention in surest.items()})
    scores = {
        head: kinds[surest[head].entry.kind]["weight"]
        * surest[head].trust
        * (1 - RANK_SHARE + RANK_SHARE * rank)
        * (1 - LATENESS * min(place, 3))
        for place, (head, rank) in enumerate(ranks.items())
    }
    floor = SECOND_SHARE * max(scores.values(), default=0.0)
    order = sorted(scores, key=lambda head: -scores[head])
    return [surest[head].entry for head in order if scores[head] >= floor]
