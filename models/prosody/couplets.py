"""Judge a couplet, clause against clause."""

from collections.abc import Iterator
from functools import lru_cache

from models.prosody.books import Book, simplify
from models.prosody.findings import PAUSE, Finding, spoken, table
from models.prosody.metre import LONGEST_UNIT, diagnose, rescues, rhythm, shown, split
from models.prosody.parallel import couplet_repeats, facing_faults
from models.prosody.plans import hoof_endings
from models.prosody.shapes import ERROR, LICENCE, WARNING, Fit, beats, facing, fits
from models.prosody.verdict import Verdict
from models.prosody.writer import likeliest_tones

Units = list[tuple[Fit, Fit]]
_SHORTEST_LED = 5


@lru_cache(maxsize=1 << 16)
def _read_unit(upper: str, lower: str, final: bool) -> tuple[int, Fit, Fit]:
    """Read facing codes as the cheapest pair of types. A final unit should end 仄 over 平."""
    above, below = fits(upper), fits(lower)
    return min(
        (
            above[one].cost + below[other].cost + ERROR * (final and ending == "P"),
            above[one],
            below[other],
        )
        for ending in "ZP"
        for one, other in facing(len(upper), ending)
    )


def _read_clause(upper: str, lower: str, final: bool, start: int) -> tuple[int, Units]:
    def unit(begin: int, end: int) -> tuple[int, Fit, Fit]:
        return _read_unit(upper[begin:end], lower[begin:end], final and end == len(upper))

    units = [unit(*span) for span in split(len(upper), lambda *span: unit(*span)[0], start)]
    return sum(cost for cost, _, _ in units), [(one, other) for _, one, other in units]


def _read(texts: tuple[str, str], codes: tuple[str, str], final: bool) -> tuple[int, Units]:
    """Give the index at which the count starts, 1 after a 领字, and the units from there."""
    size = len(codes[0])
    if size <= LONGEST_UNIT:
        cost, one, other = _read_unit(*codes, final)
        units = [(one, other)]
    else:
        cost, units = _read_clause(*codes, final, 0)
    if cost < WARNING or size < _SHORTEST_LED:
        return 0, units
    if all(simplify(text[0]) in table("words")["lead-ins"] for text in texts):
        led_cost, led = _read_clause(*codes, final, 1)
        if led_cost + LICENCE < min(cost, WARNING):
            return 1, led
    return 0, units


def _unopposed(one: Fit, other: Fit, final: bool) -> Iterator[int]:
    """The beats, and the end of an inner unit, at which both lines have one tone."""
    above, below, last = rhythm(one), rhythm(other), len(one.tones) - 1
    for index in beats(last + 1):
        if index != last and above[index] == below[index]:
            yield index
    if not final and above[last] == below[last]:
        yield last


def _judge_clause(
    texts: tuple[str, str], book: Book, offset: int, final: bool
) -> tuple[list[str], list[Finding]]:
    codes = book.codes(texts[0]), book.codes(texts[1])
    start, units = _read(texts, codes, final)
    tones = [likeliest_tones(each[:start]) for each in codes] if start else ["", ""]
    findings = [Finding("lead-in", 0, offset)] if start else []
    for pair in units:
        end = start + len(pair[0].tones)
        for line in (0, 1):
            part = codes[line][start:end]
            findings += diagnose(part, pair[line], rescues(pair[1 - line]), line, offset + start)
            tones[line] += shown(part, pair[line].tones)
        for index in _unopposed(*pair, final and end == len(texts[0])):
            details = spoken(pair[1].tones[index]), texts[0][start + index]
            findings.append(Finding("opposition", 1, offset + start + index, details))
        start = end
    return tones, findings


def _endings(upper: list[str], lower: list[str], last: int) -> Iterator[Finding]:
    """仄起平落 and 马蹄韵, from the tones of each clause."""
    ends = upper[-1][-1] + lower[-1][-1]
    if ends == "PZ":
        yield Finding("swapped", 0, last)
        return
    for line, wrong in enumerate("PZ"):
        if ends[line] == wrong:
            yield Finding("couplet-ending", line, last, (spoken(wrong),))
    if len(upper) > 1:
        feet, usual = "".join(clause[-1] for clause in upper), hoof_endings(len(upper))
        if feet != usual and ends[0] == "Z" and "?" not in feet:
            yield Finding("hoof", 0, len(upper[0]) - 1, (spoken(feet), spoken(usual)))


def _unequal(lines: list[str], book: Book) -> Verdict:
    clauses = [line.split(PAUSE) for line in lines]
    tones = [PAUSE.join(likeliest_tones(book.codes(each)) for each in line) for line in clauses]
    sizes = tuple("+".join(str(len(each)) for each in line) for line in clauses)
    return Verdict("couplet", "对联", book, lines, tones, [Finding("clauses", 1, 0, sizes)])


def judge_couplet(upper: str, lower: str, book: Book) -> Verdict:
    above, below = upper.split(PAUSE), lower.split(PAUSE)
    sizes = list(map(len, above))
    if sizes != list(map(len, below)) or 0 in sizes:
        return _unequal([upper, lower], book)
    total, offset = sum(sizes), 0
    tones: tuple[list[str], list[str]] = [], []
    findings: list[Finding] = []
    for texts in zip(above, below, strict=True):
        size = len(texts[0])
        read, found = _judge_clause(texts, book, offset, offset + size == total)
        tones[0].append(read[0])
        tones[1].append(read[1])
        findings += found
        offset += size
    if (closing := Finding("three-level", 1, total - 3)) in findings:
        findings[findings.index(closing)] = closing._replace(key="final-three-level")
    plain = "".join(above), "".join(below)
    findings += _endings(*tones, total - 1)
    findings += facing_faults(*plain, 1)
    findings += couplet_repeats(*plain, sizes)
    shown_tones = [PAUSE.join(tones[0]), PAUSE.join(tones[1])]
    return Verdict("couplet", "对联", book, [upper, lower], shown_tones, findings)
