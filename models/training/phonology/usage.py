"""Count the tone and rhyme in which regulated poems use each character and each pair of them.

A poem's scheme is read from its characters of one tone. The scheme then tells the tone of every
other character that stands at a fixed position.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from models.prosody.shapes import SCHEMES, regular

Codes = NDArray[np.int64]
_BITS = 18  # enough for any Han code point
_SIGN = {"P": 1, "Z": -1}


@dataclass
class Usage:
    """Pairs are keyed by (the two characters, which of them is meant)."""

    tones: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # P and Z count firm positions; p and z those that poets keep about nine times in ten.
    pairs: dict[tuple[str, int], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    rhymes: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    rhyme_pairs: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def _expected(sure: Codes) -> tuple[Codes, NDArray[np.bool_]]:
    """From sure tones [poem, line, position] in ±1, give the scheme's tones and who keeps to it."""
    _, count, size = sure.shape
    schemes = np.array(
        [[[_SIGN[t] for t in regular(kind, size)] for kind in scheme[:count]] for scheme in SCHEMES]
    )
    tested = sorted({1, size - 4, size - 1})
    misses = np.stack([(sure[..., tested] * s[:, tested] < 0).sum((1, 2)) for s in schemes], 1)
    return schemes[misses.argmin(1)], misses.min(1) <= 1


def _fixed(sure: Codes, expected: Codes) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Mark the firm and the soft positions, leaving out those that a 拗 form may have moved."""
    firm, soft = np.zeros((2, *sure.shape), dtype=bool)
    type_b = (expected[..., -4] > 0) & (expected[..., -1] > 0)
    type_c = (expected[..., -4] > 0) & (expected[..., -1] < 0)
    firm[..., [1, -4, -1]] = True
    firm[..., -2] = (expected[..., -1] > 0) | (type_c & (sure[..., -3] > 0))
    soft[..., -2] = (expected[..., -1] < 0) & ~type_c
    soft[..., -3] = np.where(type_c, sure[..., -2] < 0, ~type_b | (sure[..., -5] > 0))
    soft[..., -5] = type_b & (sure[..., -3] < 0)
    # The first line may end either way, so its type is known only from a sure last character.
    known = sure[:, 0, -1] != 0
    firm[:, 0, -1] = False
    firm[:, 0, -2] &= known
    soft[:, 0] &= known[:, None]
    return firm, soft


def _tally(keys: Codes) -> Iterable[tuple[int, int]]:
    values, counts = np.unique(keys, return_counts=True)
    return zip(values.tolist(), counts.tolist(), strict=True)


def _count_tones(
    usage: Usage, text: Codes, signs: Codes, followed: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    sure = signs[text]
    expected, regulated = _expected(sure)
    firm, soft = _fixed(sure, expected)
    pairs = text[..., :-1] << _BITS | text[..., 1:]
    for label, places in zip("PZpz", (firm, firm, soft, soft), strict=True):
        chosen = places & (expected == _SIGN[label.upper()]) & regulated[:, None, None]
        if label.isupper():
            for code, count in _tally(text[chosen]):
                usage.tones[chr(code)][label] += count
        chosen &= followed[text]
        for index, side in enumerate((chosen[..., :-1], chosen[..., 1:])):
            for code, count in _tally(pairs[side]):
                first, second = divmod(code, 1 << _BITS)
                usage.pairs[chr(first) + chr(second), index][label] += count
    return regulated


def _count_rhymes(usage: Usage, lines: list[str], groups: Mapping[str, frozenset[str]]) -> None:
    """Credit each rhyme with the one group that all the poem's other rhymes share."""
    ends = [line[-2:] for line in lines[1::2]]
    options = [groups.get(end[1], frozenset()) for end in ends]
    for index, end in enumerate(ends):
        shared = frozenset.intersection(*options[:index], *options[index + 1 :])
        if len(shared) == 1:
            (group,) = shared
            usage.rhymes[end[1]][group] += 1
            usage.rhyme_pairs[end][group] += 1


def count_usage(
    poems: Iterable[list[str]],
    sure: Mapping[str, str],
    groups: Mapping[str, frozenset[str]],
    doubtful: Iterable[str],
) -> Usage:
    """Count over 绝句 and 律诗.

    `sure` is the tone of each one-toned character, `groups` each character's level rhymes, and
    `doubtful` the characters whose pairs are worth counting.
    """
    signs = np.zeros(1 << _BITS, dtype=np.int64)
    signs[[ord(character) for character in sure]] = [_SIGN[tone] for tone in sure.values()]
    followed = np.zeros(1 << _BITS, dtype=bool)
    followed[[ord(character) for character in doubtful]] = True
    by_shape = defaultdict(list)
    for lines in poems:
        by_shape[len(lines), len(lines[0])].append(lines)
    usage = Usage()
    for shape, batch in by_shape.items():
        data = "".join(map("".join, batch)).encode("utf-32-le")
        text = np.frombuffer(data, "<u4").astype(np.int64).reshape(-1, *shape)
        for index in np.flatnonzero(_count_tones(usage, text, signs, followed)).tolist():
            _count_rhymes(usage, batch[index], groups)
    return usage
