"""Topics, moods and occasions for training pieces, read off their titles, tags and words."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from models.understanding.tables import entries

_TABLES = tomllib.loads((files(__package__) / "data/labels.toml").read_text(encoding="utf-8"))
FUNCTION_CHARACTERS = frozenset(_TABLES["function_characters"])
ERAS: dict[str, str] = {name: era for era, names in _TABLES["eras"].items() for name in names}
_MOODS: dict[str, str] = {tag: mood for mood, tags in _TABLES["moods"].items() for tag in tags}
_OCCASIONS = [
    (name, mood, re.compile("|".join(words.split())))
    for name, (mood, words) in _TABLES["occasions"].items()
]
_NUMBER = "[一二三四五六七八九十百零○两]+"
_TITLE_NOISE = re.compile(
    rf"[（(].*?[)）]|其{_NUMBER}|之{_NUMBER}$|{_NUMBER}(?:首|绝句?|咏|韵|章|题)|并[序引]"
    r"|^(?:再|又|奉)?(?:次韵|和|赋得|杂曲歌辞|相和歌辞|横吹曲辞)"
)
_NO_SUBJECT = re.compile(
    "^(?:句|诗|又|绝句?|无题|失题|杂[诗咏兴]|偶[成题书作]|即事|漫[兴成])$|[偈颂韵]"
)


def title_subject(title: str) -> str:
    """Give the part of a title that says what the poem is about, or "" if none does."""
    parts = re.findall("[一-鿿]+", _TITLE_NOISE.sub(" ", title))
    subject = parts[-1] if parts else ""
    return "" if len(subject) > 8 or _NO_SUBJECT.search(subject) else subject


def mood_of(tags: Iterable[str]) -> str:
    return next((_MOODS[tag] for tag in tags if tag in _MOODS), "")


def occasion_of(text: str) -> tuple[str, str]:
    """Give a couplet's occasion and its mood, or two empty strings."""
    return next(((name, mood) for name, mood, words in _OCCASIONS if words.search(text)), ("", ""))


@cache
def _heads_by_image() -> dict[str, list[str]]:
    heads = defaultdict(list)
    for entry in entries():
        for image in entry.images:
            heads[image].append(entry.head)
    return dict(heads)


def lexicon_topic(words: Iterable[str], needed: int) -> list[str]:
    """Find the everyday topic with enough of its images among the words; give it and two of them.

    No old verse is about 加班, but one with 孤灯 and 案牍 can teach what such a verse is like.
    """
    heads = _heads_by_image()
    found: dict[str, list[str]] = defaultdict(list)
    telling: Counter[str] = Counter()
    for word in dict.fromkeys(words):
        for head in heads.get(word, ()):
            found[head].append(word)
            telling[head] += 1000 // len(heads[word])
    best = next((head for head, _ in telling.most_common() if len(found[head]) >= needed), None)
    return [best, *[word for word in found[best] if word != best][:2]] if best else []
