"""The tone shapes of a line, and how to read a line so that it comes nearest to one.

A template is a string over P (平), Z (仄) and x (either). Lines of five and seven characters have
the types A-D; "A!" is 大拗 and "B!" the line that rescues it. Other lengths are typed by their
last tone. The checker and the writer's plans both read these tables.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from models.prosody.books import CODES

ERROR, UNUSUAL, WARNING, LICENCE = 1000, 350, 300, 10
"""What a reading costs. A licence is legal but closed to the writer."""

VERSE = (5, 7)
SCHEMES = ("ABCDABCD", "DBCDABCD", "CDABCDAB", "BDABCDAB")
OPPOSITE = str.maketrans("PZ", "ZP")

_REGULAR = {"A": "ZZPPZ", "B": "PPZZP", "C": "PPPZZ", "D": "ZZZPP"}
_VARIANTS = {
    "A": {"xZxPZ": 0},
    "A!": {"xZxZZ": LICENCE},
    "B": {"PPxZP": 0, "ZPPZP": 0, "ZPZZP": ERROR - 1},
    "B!": {"xPPZP": 0},
    "C": {"xPPZZ": 0, "PPZPZ": 0, "ZPZPZ": WARNING, "xPZZZ": WARNING},
    "D": {"xZZPP": 0, "xZPPP": ERROR - 1},
}
_FACING = (("A", "B"), ("C", "D"), ("A!", "B!"))
_ENDING_LEVEL = {1: ("P",), 2: ("xP",), 3: ("xZP", "ZPP"), 4: ("xZxP",), 6: ("xPxZxP",)}


class Fit(NamedTuple):
    """A line read against its nearest template of one type."""

    cost: int
    kind: str
    template: str
    tones: str


def regular(kind: str, size: int) -> str:
    """The textbook shape of a type of five or seven characters."""
    tail = _REGULAR[kind[0]]
    return (tail[1].translate(OPPOSITE) * 2 + tail)[-size:]


@cache
def variants(size: int) -> dict[str, dict[str, int]]:
    """Type → template → cost, for one to seven characters."""
    if size in VERSE:
        return {
            kind: {("x" + tail[1].translate(OPPOSITE) + tail)[-size:]: n for tail, n in row.items()}
            for kind, row in _VARIANTS.items()
        }
    level = _ENDING_LEVEL[size]
    oblique = [template.translate(OPPOSITE) for template in level]
    return {"Z": dict.fromkeys(oblique, 0), "P": dict.fromkeys(level, 0)}


@cache
def writer_templates(kind: str, size: int) -> tuple[str, ...]:
    """The writer's strict set: the variants that cost nothing."""
    return tuple(template for template, cost in variants(size)[kind].items() if not cost)


@cache
def facing(size: int, ending: str) -> tuple[tuple[str, str], ...]:
    """The pairs of types that may face each other, when the first line ends in `ending`."""
    pairs = _FACING if size in VERSE else (("Z", "P"),)
    return pairs if ending == "Z" else tuple((lower, upper) for upper, lower in pairs)


@cache
def beats(size: int) -> tuple[int, ...]:
    """The indexes of the 节奏点 that must alternate."""
    return tuple(range(1, size, 2)) if size > 3 else ()


@cache
def _prices() -> dict[str, dict[str, int]]:
    """Wanted tone → code → cost. A usual reading that is not the likeliest only breaks ties."""
    return {
        wanted: {
            code: (wanted != reading.likeliest != "?")
            if wanted in reading.usual
            else (UNUSUAL if wanted in reading.possible else ERROR)
            for code, reading in CODES.items()
        }
        for wanted in "PZ"
    }


@cache
def _priced(size: int) -> list[tuple[str, str, int, list[tuple[int, dict[str, int]]]]]:
    return [
        (kind, template, cost, [(i, _prices()[t]) for i, t in enumerate(template) if t != "x"])
        for kind, row in variants(size).items()
        for template, cost in row.items()
    ]


def _read(codes: str, template: str) -> str:
    return "".join(
        wanted if wanted in CODES[code].possible else CODES[code].likeliest
        for code, wanted in zip(codes, template, strict=True)
    )


@lru_cache(maxsize=1 << 16)
def fits(codes: str) -> dict[str, Fit]:
    """Read one to seven characters, given as `Book.codes`, as each type in turn."""
    best: dict[str, tuple[int, str]] = {}
    for kind, template, cost, prices in _priced(len(codes)):
        for index, price in prices:
            cost += price[codes[index]]
        if kind not in best or cost < best[kind][0]:
            best[kind] = cost, template
    return {kind: Fit(n, kind, shape, _read(codes, shape)) for kind, (n, shape) in best.items()}
