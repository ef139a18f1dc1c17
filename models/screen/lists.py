"""The screen's word lists, and finding their words in a text."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files("models.screen").joinpath(f"data/{name}.toml").read_text("utf-8"))


def abuse(*tiers: str) -> list[str]:
    """Gather the words of these tiers over every kind of abuse."""
    kinds = table("abuse").values()
    return [word for kind in kinds for tier in tiers for word in kind.get(tier, "").split()]


class WordList:
    """Words to find anywhere in a text, except where they overlap an innocent phrase."""

    def __init__(self, words: Iterable[str], innocent: Iterable[str] = ()) -> None:
        self._by_initial: dict[str, tuple[str, ...]] = {}
        for word in dict.fromkeys(words):
            self._by_initial[word[0]] = (*self._by_initial.get(word[0], ()), word)
        phrases = list(innocent)
        self._innocent = WordList(phrases) if phrases else None

    def find(self, text: str) -> Iterator[tuple[int, str]]:
        """Give each word found, after the index at which it starts."""
        for start, character in enumerate(text):
            words = self._by_initial.get(character)
            if words and text.startswith(words, start):
                for word in words:
                    if text.startswith(word, start) and not self._excused(text, start, word):
                        yield start, word

    def occurs_in(self, text: str, own: str = "") -> bool:
        """Say whether the text holds a word that `own` does not."""
        return any(word not in own for _, word in self.find(text))

    def _excused(self, text: str, start: int, word: str) -> bool:
        """An innocent phrase that is only a part of the word does not excuse it."""
        return self._innocent is not None and any(
            at < start + len(word) and start < at + len(phrase) and phrase not in word
            for at, phrase in self._innocent.find(text)
        )
