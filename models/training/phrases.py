"""Count the short phrases of the corpus into the filter that the search consults."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from models.decoding.phrases import SHIPPED, TAIL, facing_key
from models.network.layout import PAUSE
from models.screen.bloom import write_filter
from models.training.examples import PARALLEL_LINES, Example

SIZE = 5_000_000
# By length, the uses that make a phrase or a facing known. For a tail, one will do.
_USES = {2: 4, 3: 3, 4: 2}
_FACING_USES = {1: 8, 2: 2}


def _codes(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer(PAUSE.join(lines).encode("utf-16-le"), np.uint16)


def _runs(codes: np.ndarray, length: int) -> np.ndarray:
    return np.lib.stride_tricks.sliding_window_view(codes, length)


def _frequent(runs: np.ndarray, uses: int) -> Iterator[str]:
    """Yield the rows of up to four code points that occur `uses` times and span no pause."""
    length = runs.shape[1]
    keys = np.zeros((len(runs), 4), np.uint16)
    keys[:, :length] = runs
    distinct, counts = np.unique(keys.view(np.uint64), return_counts=True)
    text = distinct[counts >= uses].tobytes().decode("utf-16-le")
    phrases = (text[start : start + length] for start in range(0, len(text), 4))
    return (phrase for phrase in phrases if PAUSE not in phrase)


def _facings(pieces: list[list[str]]) -> Iterator[str]:
    pairs = [lines[at : at + 2] for lines in pieces for at in PARALLEL_LINES.get(len(lines), ())]
    both_ways = pairs + [pair[::-1] for pair in pairs]
    upper, lower = (_codes(pair[side] for pair in both_ways) for side in (0, 1))
    for length, uses in _FACING_USES.items():
        for found in _frequent(np.hstack([_runs(upper, length), _runs(lower, length)]), uses):
            yield facing_key(found[:length], found[length:])


def _phrases(examples: Iterable[Example]) -> Iterator[str]:
    pieces = [
        example.lines
        for example in examples
        for _ in range({"weak": 0, "exemplary": 2}.get(example.quality, 1))
    ]
    lines = [line for piece in pieces for line in piece]
    codes = _codes(lines)
    for length, uses in _USES.items():
        yield from _frequent(_runs(codes, length), uses)
    yield from {x[-3:] + TAIL for line in lines for x in line.split(PAUSE) if len(x) > 2}
    yield from _facings(pieces)


def build_phrases(examples: Iterable[Example], target: Path = SHIPPED) -> float:
    """Write the filter; give its false-positive rate."""
    return write_filter(target, _phrases(examples), SIZE)
