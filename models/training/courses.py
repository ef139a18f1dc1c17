"""Take the course of each of the project's own examples, and of the corpus's best quatrains."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from models.outline.courses import Course
from models.training.examples import Example
from models.training.words import words_in

_MOST_FROM_CORPUS = 12  # for one subject


def _by_subject(examples: Iterable[Example]) -> dict[str, list[Example]]:
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        if example.topics and len(example.lines) <= 4:
            group = groups[example.topics[0][0]]
            titled = len(example.topics[0]) == 1 and len(example.topics[0][0]) <= 3
            choice = (
                titled and example.pool in ("五绝+", "七绝+") and len(group) < _MOST_FROM_CORPUS
            )
            if choice or example.quality == "exemplary":
                group.append(example)
    return groups


def _keywords(
    lines: list[str], worth: Mapping[str, float], words: Mapping[str, float]
) -> list[str]:
    """Take each line's most telling word; of a couplet, the most telling two that face."""
    if len(lines) == 2:
        upper, lower = lines
        pairs = [(word, lower[upper.index(word) :][:2]) for word in words_in(upper, words)]
        pairs = [pair for pair in pairs if pair[1] in worth]
        return list(
            max(pairs, key=lambda pair: sum(map(worth.__getitem__, pair)), default=("", ""))
        )
    return [max(words_in(line, words), key=worth.__getitem__, default="") for line in lines]


def find_courses(examples: Iterable[Example], words: Mapping[str, float]) -> Iterator[Course]:
    """A word is telling if its characters are commoner under its subject than under the others."""
    groups = _by_subject(examples)
    counts = {s: Counter("".join(x for e in group for x in e.lines)) for s, group in groups.items()}
    overall: Counter[str] = Counter()
    for count in counts.values():
        overall.update(count)
    for subject, group in groups.items():
        worth = {
            word: 0.5 * words[word]
            + sum(math.log(counts[subject][c] / (overall[c] + 30)) for c in word)
            for example in group
            for line in example.lines
            for word in words_in(line, words)
        }
        for example in group:
            keywords = _keywords(example.lines, worth, words)
            own = example.quality == "exemplary"
            if keywords.count("") <= len(keywords) // 4:
                yield Course(
                    tuple(example.topics[0]), example.mood, example.poet * own, tuple(keywords)
                )
