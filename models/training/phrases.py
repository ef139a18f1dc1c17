"""Count the short phrases of the corpus into the filter that the search consults."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from models.decoding.phrases import SHIPPED, TAIL, USES
from models.network.layout import PAUSE
from models.screen.bloom import write_filter
from models.training.examples import Example

SIZE = 4_400_000


def _frequent(codes: np.ndarray, length: int, uses: int) -> Iterator[str]:
    """Yield the runs of `length` code points, within a clause, that occur `uses` times."""
    runs = np.lib.stride_tricks.sliding_window_view(codes, length)
    keys = np.zeros((len(runs), 4), np.uint16)
    keys[:, :length] = runs
    distinct, counts = np.unique(keys.view(np.uint64), return_counts=True)
    text = distinct[counts >= uses].tobytes().decode("utf-16-le")
    phrases = (text[start : start + length] for start in range(0, len(text), 4))
    return (phrase for phrase in phrases if PAUSE not in phrase)


def _phrases(examples: Iterable[Example]) -> Iterator[str]:
    text = PAUSE.join(
        PAUSE.join(example.lines * (2 if example.quality == "exemplary" else 1))
        for example in examples
        if example.quality != "weak"
    )
    codes = np.frombuffer(text.encode("utf-16-le"), np.uint16)
    for length, uses in USES.items():
        yield from _frequent(codes, length, uses)
    yield from {clause[-3:] + TAIL for clause in text.split(PAUSE) if len(clause) > 2}


def build_phrases(examples: Iterable[Example], target: Path = SHIPPED) -> float:
    """Write the filter; give its false-positive rate."""
    return write_filter(target, _phrases(examples), SIZE)
