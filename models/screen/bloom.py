"""A Bloom filter over strings. Its file is the bit array and nothing else."""

import mmap
import zlib
from collections.abc import Iterable
from pathlib import Path

_PROBES = 5
_MULTIPLIER, _MODULUS = 2_654_435_761, 4_294_967_291  # steps from one probe to the next


class BloomFilter:
    """Holds every key that it was written with, and by chance a few others."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._bits = 8 * len(self._bytes)

    def __contains__(self, key: str) -> bool:
        state = zlib.crc32(key.encode())
        for _ in range(_PROBES):
            bit = state % self._bits
            if not self._bytes[bit >> 3] >> (bit & 7) & 1:
                return False
            state = state * _MULTIPLIER % _MODULUS
        return True


def write_filter(path: Path, keys: Iterable[str], size: int) -> float:
    """Write a filter of `size` bytes, and give the share of other keys that it will hold."""
    import numpy as np

    states = np.fromiter(map(zlib.crc32, map(str.encode, keys)), np.uint64)
    bits = np.zeros(8 * size, bool)
    for _ in range(_PROBES):
        bits[states % len(bits)] = True
        states = states * _MULTIPLIER % _MODULUS
    draft = path.with_suffix(".draft")  # a running process may have the old file mapped
    np.packbits(bits, bitorder="little").tofile(draft)
    draft.replace(path)
    return float(bits.mean() ** _PROBES)
