"""Which words of verse go together, which face each other, and where in a poem each belongs."""

import lzma
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).parent / "data" / "associations.tsv.xz"


@dataclass(frozen=True)
class Association:
    """`place` runs from 0 (opens a quatrain) to 1 (closes it). Word lists are closest first."""

    place: float
    companions: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()


def save(table: Mapping[str, Association], path: Path) -> None:
    rows = (
        f"{word}\t{entry.place:.2f}\t{' '.join(entry.companions)}\t{' '.join(entry.opposites)}\n"
        for word, entry in sorted(table.items())
    )
    path.write_bytes(lzma.compress("".join(rows).encode()))


@cache
def _rows() -> dict[str, str]:
    lines = lzma.decompress(SHIPPED.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)


def association(word: str) -> Association:
    place, companions, opposites = _rows().get(word, "0.5\t\t").split("\t")
    return Association(float(place), tuple(companions.split()), tuple(opposites.split()))


def is_word(text: str) -> bool:
    return text in _rows()
