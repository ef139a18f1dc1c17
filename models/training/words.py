"""A classical word list, found from where the metre lets two-character words stand."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from models.network.layout import PAUSE
from models.training.labels import FUNCTION_CHARACTERS

MIN_COUNT = 25


def aligned_pairs(line: str) -> Iterator[str]:
    """Yield the character pairs that do not straddle a beat: 2+2+3 in seven characters."""
    for clause in line.split(PAUSE):
        starts = list(range(0, len(clause) - 1, 2))
        if len(clause) % 2 and len(clause) > 1:
            starts.append(len(clause) - 2)
        yield from (clause[start : start + 2] for start in starts)


def find_words(lines: Iterable[str], images: Iterable[str]) -> dict[str, float]:
    """Score content words by cohesion, with a bonus for those known to be images."""
    pairs = Counter(pair for line in lines for pair in aligned_pairs(line))
    singles: Counter[str] = Counter()
    for pair, count in pairs.items():
        singles[pair[0]] += count
        singles[pair[1]] += count
    total, known = pairs.total(), set(images)
    scores = {}
    for pair, count in pairs.items():
        if count >= MIN_COUNT and not FUNCTION_CHARACTERS.intersection(pair):
            cohesion = math.log(4 * count * total / (singles[pair[0]] * singles[pair[1]]))
            score = min(cohesion, 4.0) + 0.3 * math.log(count) + 1.5 * (pair in known)
            if score > 3.2:
                scores[pair] = round(score, 2)
    return scores


def words_in(line: str, scores: Mapping[str, float]) -> list[str]:
    return [pair for pair in aligned_pairs(line) if pair in scores]


def write_words(path: Path, scores: Mapping[str, float]) -> None:
    path.write_text("".join(f"{w}\t{s}\n" for w, s in scores.items()), encoding="utf-8")


def read_words(path: Path) -> dict[str, float]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {word: float(score) for word, score in rows}
