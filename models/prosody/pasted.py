"""Find the verse in pasted text, among titles, names, labels, remarks and any punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, product
from typing import NamedTuple

from models.prosody.findings import PAUSE, table
from models.prosody.shapes import VERSE
from models.request import RefusalError

HAN = re.compile("[〇㐀-䶿一-鿿\U00020000-\U000323af]+")
LONGEST_TEXT = 500
_SHORTEST_LINE = 3
_LONGEST_HEADING, _LONGEST_SIGNATURE = 40, 12
_SLIP = 2  # characters by which a mistyped line may be too long or too short
_FOOTNOTE = re.compile("[①-⒇¹²³⁰-⁹]")
_UNBROKEN = {10: 5, 14: 7, 20: 5, 28: 7, 40: 5, 56: 7}

# These patterns read text in NFKC, where commas, colons and round brackets are ASCII.
_LABEL = re.compile(r"(上[联聯]|下[联聯]|[横橫][批披额額])(?:\s*[:】\]]|\s)")
_TITLE = re.compile(r"[《〈]([^》〉\n]*)[》〉]")
_CAPTION = re.compile(r"^[^\w\n]*(?:(?:作者|朝代|[标標]?[题題]目?) *:.*|\w{1,3} *:)", re.MULTILINE)
_ASIDE = re.compile(
    r"\([^()\n]{0,12}\)|\[[^\[\]\n]{0,12}\]|[〔【][^〕】\n]{0,12}[〕】]"  # (其一) [唐] 【七绝】
    r"|(?<!\S)\d+[.、)]"  # numbering
    r"|[“”‘’「」『』\"'\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]"
    r"|^[平仄中?,。 ]{4,}$",  # the tones under a line
    re.MULTILINE,
)
_WORD = re.compile(r"\w+")
_FOREIGN = re.compile("[A-Za-z0-9]+")
_SPACED = re.compile(r"(?<=\S) (?=\S)")


@dataclass(frozen=True)
class Pasted:
    """The ways to take a text: as a poem's lines, as a couplet's, or both."""

    poem: tuple[str, ...] = ()
    couplet: tuple[str, str] | None = None
    title: str = ""
    banner: str = ""


class _Clause(NamedTuple):
    text: str
    row: int
    punctuated: bool  # its row has a comma or a full stop


def _refuse(cause: str, *details: object) -> RefusalError:
    return RefusalError(table("replies")["refusals"][cause].format(*details))


def _clauses(text: str) -> list[_Clause]:
    found = []
    for number, row in enumerate(_ASIDE.sub("", text).splitlines()):
        parts = HAN.findall(row)
        if len(parts) > _SHORTEST_LINE and all(len(part) == 1 for part in parts):
            parts = HAN.findall(_SPACED.sub("", row))  # 白 日 依 山 尽
        found += [_Clause(part, number, bool(re.search("[,。.;?!]", row))) for part in parts]
    return found


def _sizes(clauses: list[_Clause]) -> list[int]:
    return [len(clause.text) for clause in clauses]


def _joined(clauses: list[_Clause]) -> str:
    return PAUSE.join(clause.text for clause in clauses)


def _rows(clauses: list[_Clause]) -> list[list[_Clause]]:
    return [list(row) for _, row in groupby(clauses, key=lambda clause: clause.row)]


def _require_han(text: str, found: Pasted) -> Pasted:
    """Refuse verse that has letters or digits in it, rather than judge what is left of it."""
    verse = PAUSE.join(found.poem + (found.couplet or ())).split(PAUSE)
    for word in _WORD.findall(_ASIDE.sub("", text)):
        if (foreign := _FOREIGN.search(word)) and any(part in verse for part in HAN.findall(word)):
            raise _refuse("mixed", foreign[0])
    return found


def _labelled(parts: dict[str, str]) -> tuple[str, str]:
    """Each half runs for as many rows as the shorter has: what follows is a remark."""
    halves = [_rows(_clauses(parts.get(label, ""))) for label in "上下"]
    if not all(halves):
        raise _refuse("half", table("replies")["halves"][not halves[0]])
    height = min(map(len, halves))
    upper, lower = (PAUSE.join(map(_joined, rows[:height])) for rows in halves)
    return upper, lower


def _mirrored(clauses: list[_Clause]) -> tuple[str, str] | None:
    """The two halves, if their clauses have the same lengths."""
    upper, lower = clauses[: len(clauses) // 2], clauses[len(clauses) // 2 :]
    if _sizes(upper) == _sizes(lower) and sum(_sizes(upper)) >= _SHORTEST_LINE:
        return _joined(upper), _joined(lower)
    return None


def _stands_apart(clauses: list[_Clause], start: int, end: int) -> bool:
    """Whether what lies before could be a heading, and what lies after a signature or remark."""
    head, tail = clauses[:start], clauses[end:]
    gap_before = bool(head) and clauses[start].row - head[-1].row > 1
    gap_after = bool(tail) and tail[0].row - clauses[end - 1].row > 1
    inside = bool(head) and head[-1].row == clauses[start].row and head[-1].punctuated
    heading = sum(_sizes(head)) <= (_LONGEST_SIGNATURE if inside else _LONGEST_HEADING)
    return (gap_before or heading) and (gap_after or sum(_sizes(tail)) <= _LONGEST_SIGNATURE)


def _poem_spans(clauses: list[_Clause]) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """Yield each run of clauses that could be a poem, with its rank, the likeliest least."""
    for size in VERSE:
        start = 0
        for near, run in groupby(_sizes(clauses), key=lambda each: abs(each - size) <= _SLIP):
            end = start + len(list(run))
            for head, tail in product(range(4), repeat=2):
                lines = clauses[start + head : max(end - tail, 0)]
                wrong = sum(each != size for each in _sizes(lines))
                if near and len(lines) >= min(4, max(3, len(clauses))) and 4 * wrong <= len(lines):
                    yield _rank(clauses, start + head, end - tail, size), start + head, end - tail
            start = end


def _rank(clauses: list[_Clause], start: int, end: int, size: int) -> tuple[int, ...]:
    """Prefer even stanzas, no heading inside, whole rows, an even count, then the longest."""
    lines = clauses[start:end]
    heading = not lines[0].punctuated and lines[-2].punctuated
    outside = [*clauses[max(start - 1, 0) : start], *clauses[end : end + 1]]
    edges = (lines[0].row, lines[-1].row)
    cut = any(each.row in edges and each.punctuated and len(each.text) == size for each in outside)
    wrong = sum(each != size for each in _sizes(lines))
    misshapen = bool(wrong) and len(lines) not in (4, 8)
    breaks = [i for i, (a, b) in enumerate(pairwise(lines), 1) if b.row - a.row > 1]
    ragged = len({b - a for a, b in pairwise([0, *breaks, len(lines)])}) > 1
    return ragged, heading, cut, len(lines) % 2, misshapen, -len(lines), wrong, -start


def _poem(clauses: list[_Clause]) -> Pasted | None:
    for _, start, end in sorted(_poem_spans(clauses)):
        if _stands_apart(clauses, start, end):
            lines = clauses[start:end]
            couplet = _mirrored(lines) if len(_rows(lines)) <= 2 else None
            return Pasted(tuple(clause.text for clause in lines), couplet)
    return None


def _unbroken(clauses: list[_Clause]) -> Pasted | None:
    """Cut verse typed without pauses. Two rows of ten or fourteen may also be a long couplet."""
    sizes = set(_sizes(clauses))
    if len(sizes) > 1 or not (size := _UNBROKEN.get(min(sizes))):
        return None
    text = "".join(clause.text for clause in clauses)
    lines = tuple(text[start : start + size] for start in range(0, len(text), size))
    if len(lines) == 2:
        return Pasted(couplet=(lines[0], lines[1]))
    return Pasted(lines, _mirrored(clauses) if len(clauses) == 2 else None)


def _couplet(clauses: list[_Clause]) -> Pasted | None:
    """Two rows of about one length, perhaps with a short heading or a 横批 above or below."""
    rows = _rows(clauses)
    rows = [[clause] for clause in clauses] if len(rows) == 1 else rows
    if len(rows) == 3:
        for extra, first, second in ((rows[0], *rows[1:]), (rows[2], *rows[:2])):
            if len(_joined(extra)) <= _LONGEST_SIGNATURE and _sizes(first) == _sizes(second):
                banner = _joined(extra) if _sizes(extra) == [4] else ""
                return Pasted(couplet=_mirrored(first + second), banner=banner)
    if len(rows) == 2:
        shorter, longer = sorted(sum(_sizes(row)) for row in rows)
        if shorter > _SHORTEST_LINE and longer - shorter <= _SLIP:
            return Pasted(couplet=(_joined(rows[0]), _joined(rows[1])))
    return None


def _unlabelled(clauses: list[_Clause]) -> Pasted:
    sizes = _sizes(clauses)
    couplet = _mirrored(clauses)
    if couplet and (len(clauses) == 2 or len(set(sizes)) > 1) and sizes[0] not in _UNBROKEN:
        return Pasted(couplet=couplet)
    found = _unbroken(clauses) or _poem(clauses)
    found = found or (Pasted(couplet=couplet) if couplet else _couplet(clauses))
    if found and (found.poem or found.couplet):
        return found
    if len(sizes) == 1 and sizes[0] in VERSE:
        return Pasted((clauses[0].text,))
    if max(sizes) < _SHORTEST_LINE:
        raise _refuse("short")
    raise _refuse("single" if len(sizes) == 1 else "uneven", "、".join(map(str, sizes[:12])))


def _read(text: str) -> Pasted:
    rest, *pieces = _LABEL.split(text)
    labels = [label[0].replace("橫", "横") for label in pieces[::2]]
    parts = dict(reversed(list(zip(labels, pieces[1::2], strict=True))))
    banner = "".join(clause.text for clause in _clauses(parts.get("横", ""))[:1])
    if "上" in parts or "下" in parts:
        return Pasted(couplet=_labelled(parts), banner=banner)
    title = next(iter(_TITLE.findall(rest)), "")
    rest += "\n" + parts.get("横", "").strip().partition("\n")[2]
    body = _CAPTION.sub(" ", _TITLE.sub(" ", rest))
    if not (clauses := _clauses(body)):
        raise _refuse("foreign")
    found = _unlabelled(clauses)
    return replace(found, title=title, banner=banner or found.banner)


def read_pasted(text: str) -> Pasted:
    """Raise `RefusalError`, naming the cause, if the text is too long or holds no verse."""
    if len(text := text.strip()) > LONGEST_TEXT:
        raise _refuse("long", len(text), LONGEST_TEXT)
    if not text:
        raise _refuse("empty")
    text = unicodedata.normalize("NFKC", _FOOTNOTE.sub("", text))
    return _require_han(text, _read(text))
