"""Name what is wrong, or merely notable, in the tones of one line once it has been read."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

from models.prosody.books import CODES
from models.prosody.findings import Finding, spoken
from models.prosody.shapes import LICENCE, OPPOSITE, VERSE, Fit, beats, regular

SHORTEST_UNIT, LONGEST_UNIT = 3, 7
_GREAT_TWIST = re.compile("Z.ZZ$")
_TWIST = "PZPZ"
_RESCUE = re.compile("PPZP$")
# The last five tones of a line of five or seven → the finding, and its index from the end.
_TAILS = {
    "ZPZZP": ("lone-level", -4),
    "ZPPZP": ("self-rescued", -3),
    "PPZPZ": ("twist", -2),
    "ZPZPZ": ("loose-twist", -5),
    "ZPZZZ": ("four-oblique", -3),
    "PZZPZ": ("half-twist", -3),
    "ZZZPZ": ("half-twist", -3),
}


def is_great_twist(fit: Fit) -> bool:
    """大拗: type A with its last beat oblique."""
    return fit.kind[0] == "A" and bool(_GREAT_TWIST.search(fit.tones))


def _is_twist(fit: Fit) -> bool:
    """特拗: type C with its third and second characters from the end exchanged."""
    return fit.kind == "C" and fit.tones.endswith(_TWIST)


def rescues(fit: Fit) -> bool:
    return bool(_RESCUE.search(fit.tones))


@lru_cache(maxsize=1 << 14)
def rhythm(fit: Fit) -> str:
    """The tones as they count at the beats, where a 拗 form counts as the regular one."""
    if is_great_twist(fit) or _is_twist(fit):
        return fit.tones[:-2] + fit.tones[-2].translate(OPPOSITE) + fit.tones[-1]
    return fit.tones


def _readings(codes: str, fit: Fit) -> Iterator[Finding]:
    for index, (code, tone) in enumerate(zip(codes, fit.tones, strict=True)):
        if code == "?":
            yield Finding("unknown", 0, index)
        elif tone not in CODES[code].usual:
            yield Finding("unusual", 0, index, (spoken(CODES[code].usual), spoken(tone)))


def _alternation(fit: Fit) -> Iterator[Finding]:
    size, tones = len(fit.tones), rhythm(fit)
    if any(tones[a] == tones[b] for a, b in pairwise(beats(size))):
        wanted = regular(fit.kind, size) if size in VERSE else fit.template
        for index in beats(size):
            if tones[index] != wanted[index]:
                details = spoken(tones[index]), spoken(wanted[index])
                yield Finding("alternation", 0, index, details)


def _tail(fit: Fit, rescued: bool) -> Iterator[Finding]:
    size = len(fit.tones)
    if is_great_twist(fit):
        yield Finding("rescued" if rescued else "unrescued", 0, size - 2)
    elif (
        size in VERSE and fit.tones[-5:] in _TAILS and _is_twist(fit) == (fit.tones[-4:] == _TWIST)
    ):
        key, index = _TAILS[fit.tones[-5:]]
        yield Finding(key, 0, size + index)
    elif fit.tones.endswith(("PPP", "ZZZ")):
        yield Finding("three-level" if fit.tones[-1] == "P" else "three-oblique", 0, size - 3)


@lru_cache(maxsize=1 << 16)
def _diagnose(codes: str, fit: Fit, rescued: bool) -> tuple[Finding, ...]:
    return (*_readings(codes, fit), *_alternation(fit), *_tail(fit, rescued))


def diagnose(codes: str, fit: Fit, rescued: bool, line: int, start: int = 0) -> list[Finding]:
    """Judge one to seven characters, which stand at `start` in `line`."""
    return [
        Finding(key, line, start + index, details)
        for key, _, index, details in _diagnose(codes, fit, rescued)
    ]


def shown(codes: str, tones: str) -> str:
    """The tones for display, where an unknown character stays unknown."""
    if "?" not in codes:
        return tones
    return "".join(code if code == "?" else tone for code, tone in zip(codes, tones, strict=True))


def split(size: int, cost: Callable[[int, int], int], start: int = 0) -> list[tuple[int, int]]:
    """Cut a clause into the units of three to seven characters that cost least."""
    if size - start <= LONGEST_UNIT:
        return [(start, size)]
    best: dict[int, tuple[int, list[tuple[int, int]]]] = {start: (0, [])}
    for end in range(start + SHORTEST_UNIT, size + 1):
        if not 0 < size - end < SHORTEST_UNIT:
            best[end] = min(
                (
                    total + cost(cut, end) + LICENCE * (end - cut == SHORTEST_UNIT),
                    [*units, (cut, end)],
                )
                for cut, (total, units) in best.items()
                if SHORTEST_UNIT <= end - cut <= LONGEST_UNIT
            )
    return best[size][1]
