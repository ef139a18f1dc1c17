"""The shipped word tables, each read on first use."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

DATA = Path(__file__).parent / "data"
LONGEST_SUBJECT = 4


@dataclass(frozen=True)
class Entry:
    """A subject. `kind` is a key of `kinds` in reading.toml."""

    head: str
    kind: str
    mood: str
    season: str
    title: str
    images: tuple[str, ...]
    occasion: str = ""
    opposite: str = ""  # the head that a denial of this one means
    aliases: tuple[str, ...] = ()
    kin: tuple[str, ...] = ()  # like things that stay subjects of their own: 海豚 under 鲸

    def lent_to(self, word: str) -> Self:
        """Give another subject with this one's images and tone."""
        return replace(self, head=word, title=word)


def rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))


@cache
def rules(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def entries() -> tuple[Entry, ...]:
    """List the lexicon of everyday topics."""
    paths = sorted((DATA / "lexicon").glob("*.tsv"))
    return tuple(_entry(row) for path in paths for row in rows(path))


def _entry(row: list[str]) -> Entry:
    head, aliases, kin, kind, mood, season, occasion, opposite, title, images = row
    terms = _split(aliases), _split(kin)
    return Entry(head, kind, mood, season, title, _split(images), occasion, opposite, *terms)


@cache
def lexicon() -> dict[str, Entry]:
    """Map each head, alias and kin word to its entry."""
    terms = {term: entry for entry in entries() for term in (entry.head, *entry.aliases)}
    return terms | {word: entry.lent_to(word) for entry in entries() for word in entry.kin}


@cache
def stop_words() -> frozenset[str]:
    return frozenset(rules("reading")["stop_words"].split())


@cache
def _classical() -> dict[str, list[str]]:
    return {word: cells for word, *cells in rows(DATA / "classical.tsv")}


@cache
def _neighbours() -> dict[str, list[str]]:
    return {word: cells for word, *cells in rows(DATA / "neighbours.tsv")}


def classical_words() -> list[str]:
    return [word for word in _classical() if len(word) == 2]


def classical(word: str) -> Entry | None:
    """Look up a word or title of classical verse; it is its own subject."""
    if word not in _classical():
        return None
    kind, mood, season, images = _classical()[word]
    return Entry(word, kind, mood, season, word, _split(images))


def neighbour(word: str) -> Entry | None:
    """Look up the head nearest to a word. A place name stays the subject and borrows the rest."""
    if word not in _neighbours():
        return None
    head, relation = _neighbours()[word]
    entry = lexicon()[head]
    return entry.lent_to(word) if relation == "name" else entry


def _split(cell: str) -> tuple[str, ...]:
    return tuple(cell.split())
