"""Judge a poem: read each line as the type that suits the whole, then name the faults."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from models.prosody.books import CODES, Book
from models.prosody.findings import Finding, spoken
from models.prosody.metre import diagnose, rescues, shown
from models.prosody.parallel import facing_faults
from models.prosody.rhyme import judge_rhymes, main_group, may_open, oblique_rhyme
from models.prosody.shapes import ERROR, LICENCE, VERSE, Fit, fits, regular
from models.prosody.verdict import Verdict

_OBLIQUE, _LEVEL = ("A", "A!", "C"), ("B", "B!", "D")
_SIZES = {5: "五", 7: "七"}
_FORMS = {1: "{}言诗句", 2: "{}言诗句", 4: "{}绝", 6: "{}言小律", 8: "{}律"}


def _form(count: int, size: int) -> str:
    if size not in VERSE or (count > 1 and count % 2):
        return "古体诗"
    return _FORMS.get(count, "{}言排律").format(_SIZES[size])


@cache
def _link(before: str, kind: str, closing: bool) -> int:
    """What it costs for one type to follow another: 对 in a couplet, 粘 between couplets."""
    same = regular(before, 5)[1] == regular(kind, 5)[1]
    unrescued = before == "A!" and kind != "B!"
    return ERROR * (same == closing) + (ERROR - 2 * LICENCE) * unrescued


def _cost(fit: Fit) -> int:
    """A second character astray breaks 对 or 粘 as well as the line."""
    return fit.cost + ERROR // 2 * (fit.tones[1] != fit.template[1])


def _read(codes: list[str], may_rhyme_first: bool) -> list[Fit]:
    """Find the cheapest sequence of types (Viterbi)."""
    paths = [
        (_cost(fit) + ERROR * (fit.kind in _LEVEL and not may_rhyme_first), [fit])
        for fit in fits(codes[0]).values()
    ]
    for index in range(1, len(codes)):
        closing, options, longer = index % 2 == 1, fits(codes[index]), []
        for kind in _LEVEL if closing else _OBLIQUE:
            costs = [cost + _link(path[-1].kind, kind, closing) for cost, path in paths]
            least = min(costs)
            longer.append(
                (least + _cost(options[kind]), [*paths[costs.index(least)][1], options[kind]])
            )
        paths = longer
    return min(paths, key=lambda path: path[0])[1]


def _metre(lines: list[str], codes: list[str], read: list[Fit]) -> Iterator[Finding]:
    for index, fit in enumerate(read):
        rescued = index + 1 < len(read) and rescues(read[index + 1])
        yield from diagnose(codes[index], fit, rescued, index)
        if index == 0:
            continue
        if fit.tones[-1] != fit.template[-1]:
            details = spoken(fit.tones[-1]), spoken(fit.template[-1])
            yield Finding("ending", index, len(fit.tones) - 1, details)
        # A line whose own second character is astray must not put the blame on the next one.
        before = read[index - 1]
        if before.tones[1] == before.template[1] and (fit.tones[1] == before.tones[1]) == index % 2:
            key = "opposition" if index % 2 else "adhesion"
            yield Finding(key, index, 1, (spoken(fit.tones[1]), lines[index - 1][1]))


def _misshapen(lines: list[str], size: int) -> Iterator[Finding]:
    if size not in VERSE:
        yield Finding("size", 0, 0, (size,))
    for index, line in enumerate(lines):
        if len(line) != size:
            yield Finding("length", index, 0, (len(line), size))


def _unmetred(lines: list[str], codes: list[str], ancient: bool) -> list[str]:
    """The likeliest tones; in a poem that rhymes oblique, the even lines end so."""
    tones = ["".join(CODES[code].likeliest for code in line) for line in codes]
    return [t[:-1] + "Z" if ancient and i % 2 else t for i, t in enumerate(tones)]


def judge_poem(lines: list[str], book: Book) -> Verdict:
    count, codes = len(lines), [book.codes(line) for line in lines]
    sizes = Counter(map(len, lines))
    size = max(sizes, key=lambda each: (sizes[each], each in VERSE))
    form = _form(count, size)
    if findings := list(_misshapen(lines, size)):
        return Verdict("poem", form, book, lines, _unmetred(lines, codes, False), findings)
    if count % 2 == 0 and (groups := oblique_rhyme(lines, book)):
        form, findings = "古绝" if count == 4 else "古体诗", [Finding("ancient", 1, size - 1)]
        rhyme = "、".join(map(book.title, groups))
        return Verdict("poem", form, book, lines, _unmetred(lines, codes, True), findings, rhyme)
    group = main_group(lines, book)
    read = _read(codes, may_open(lines[0], group, book))
    rhyming = [i for i, fit in enumerate(read) if fit.tones[-1] == "P" and (i % 2 or i == 0)]
    findings = [*_metre(lines, codes, read), *judge_rhymes(lines, rhyming, group, book)]
    if count > 1 and count % 2:
        findings.append(Finding("count", count - 1, 0, (count,)))
    for index in range(2, count - 2, 2):
        findings += facing_faults(lines[index], lines[index + 1], index + 1)
    tones = [shown(line, fit.tones) for line, fit in zip(codes, read, strict=True)]
    scheme = "".join(fit.kind[0] for fit in read)
    rhyme = book.title(group) if group else ""
    return Verdict("poem", form, book, lines, tones, findings, rhyme, scheme)
