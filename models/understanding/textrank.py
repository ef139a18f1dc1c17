"""TextRank (Mihalcea and Tarau, 2004), restarting at words in proportion to a prior."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

DAMPING = 0.85
WINDOW = 5
ROUNDS = 20


def textrank(words: Sequence[str], prior: Mapping[str, float]) -> dict[str, float]:
    """Score each distinct word, the best at 1.

    A short topic has few edges or none, so the prior is what tells its words apart.
    """
    edges: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for at, word in enumerate(words):
        for other in words[at + 1 : at + WINDOW]:
            if other != word:
                edges[word][other] += 1
                edges[other][word] += 1
    degrees = {word: edges[word].total() for word in words}
    scores = {word: prior[word] for word in words}
    for _ in range(ROUNDS):
        shares = {word: scores[word] / degree for word, degree in degrees.items() if degree}
        scores = {
            word: (1 - DAMPING) * prior[word]
            + DAMPING * sum(count * shares[other] for other, count in edges[word].items())
            for word in scores
        }
    best = max(scores.values(), default=1.0)
    return {word: score / best for word, score in scores.items()}
