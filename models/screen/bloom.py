"""A Bloom filter over strings. Its file is the bit array and nothing else."""

import mmap
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

_PROBES = range(5)
_MULTIPLIER, _MODULUS = 2_654_435_761, 4_294_967_291  # steps from one probe to the next


class BloomFilter:
    """Holds every key that it was written with, and by chance a few others."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def holds_any(self, keys: Iterable[str]) -> bool:
        array, size = self._bytes, 8 * len(self._bytes)
        for state in _hashes(keys):
            for _ in _PROBES:
                bit = state % size
                if not array[bit >> 3] >> (bit & 7) & 1:
                    break
                state = state * _MULTIPLIER % _MODULUS
            else:
                return True
        return False


def write_filter(path: Path, keys: Iterable[str], size: int) -> float:
    """Write a filter of `size` bytes, and give the share of other keys that it will hold."""
    import numpy as np

    states = np.fromiter(_hashes(keys), np.uint64)
    bits = np.zeros(8 * size, bool)
    for _ in _PROBES:
        bits[states % len(bits)] = True
        states = states * _MULTIPLIER % _MODULUS
    draft = path.with_suffix(".draft")  # a running process may have the old file mapped
    np.packbits(bits, bitorder="little").tofile(draft)
    draft.replace(path)
    return float(bits.mean() ** len(_PROBES))


def _hashes(keys: Iterable[str]) -> Iterator[int]:
    return map(zlib.crc32, map(str.encode, keys))
