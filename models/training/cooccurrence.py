"""Count the word associations that outlines are drawn from."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations

from models.outline.associations import Association
from models.training.examples import PARALLEL_LINES, Example
from models.training.words import words_in

_MIN_USES = 60
_OWN_WEIGHT = 4  # the project's own examples know today's occasions


def _closest(counts: Counter[str], uses: Counter[str], word: str, many: int) -> tuple[str, ...]:
    """Rank by joint count over the root of the other's use: telling, yet not obscure."""
    scores = {
        other: (count - 1.5) / math.sqrt(uses[other] + 100)
        for other, count in counts.items()
        if count >= 3 and not set(other) & set(word)
    }
    return tuple(sorted(scores, key=lambda other: -scores[other])[:many])


def count_associations(
    examples: Iterable[Example], words: Mapping[str, float]
) -> dict[str, Association]:
    uses: Counter[str] = Counter()
    places: dict[str, list[float]] = defaultdict(list)
    together: dict[str, Counter[str]] = defaultdict(Counter)
    facing: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        weight = _OWN_WEIGHT if example.quality == "exemplary" else 1
        lines = example.lines
        found = [words_in(line, words) for line in lines]
        uses.update(word for line in found for word in line)
        if len(lines) == 4:
            for number, line in enumerate(found):
                for word in line:
                    places[word].append(number / 3)
            for word, other in permutations({word for line in found for word in line}, 2):
                together[word][other] += weight
        for upper in PARALLEL_LINES.get(len(lines), ()):
            for word in found[upper]:
                start = lines[upper].index(word)
                if (other := lines[upper + 1][start : start + 2]) in words:
                    facing[word][other] += weight
                    facing[other][word] += weight
    return {
        word: Association(
            (sum(places[word]) + 2.5) / (len(places[word]) + 5),
            _closest(together[word], uses, word, 10),
            _closest(facing[word], uses, word, 6),
        )
        for word, count in uses.items()
        if count >= _MIN_USES
    }
