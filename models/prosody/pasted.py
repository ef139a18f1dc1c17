"""Find the verse in pasted text, among titles, names, labels and any punctuation."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

from models.prosody.books import simplify
from models.prosody.findings import PAUSE, table
from models.prosody.shapes import VERSE
from models.request import RefusalError

HAN = re.compile("[〇㐀-䶿一-鿿\U00020000-\U000323af]+")
LONGEST_TEXT = 500
_SHORTEST_LINE = 3
_LABEL = re.compile(r"(上[联聯]|下[联聯]|[横橫][批披额額])(?:\s*[:】\]]|\s+)")
_TITLE = re.compile(r"[《〈【]([^》〉】\n]*)[》〉】]")
_ASIDE = re.compile(r"\([^()\n]*\)|\[[^\[\]\n]*\]|〔[^〔〕\n]*〕|^\s*\d+[.、)]", re.MULTILINE)
_CAPTION = re.compile(r"^\W*(\w{1,4})\s*:(.*)$", re.MULTILINE)
_QUOTES = re.compile("[“”‘’「」『』\"']")
_FOREIGN = re.compile(f"{HAN.pattern}([A-Za-z0-9]+)|([A-Za-z0-9]+){HAN.pattern}")
_UNBROKEN = {10: 5, 14: 7, 20: 5, 28: 7, 40: 5, 56: 7}

Rows = list[list[str]]


@dataclass(frozen=True)
class Pasted:
    """The ways to take a text: as a poem's lines, as a couplet's, or both."""

    poem: tuple[str, ...] = ()
    couplet: tuple[str, str] | None = None
    title: str = ""
    banner: str = ""


def _refuse(cause: str, *details: object) -> RefusalError:
    return RefusalError(table("replies")["refusals"][cause].format(*details))


def _clauses(row: str) -> list[str]:
    clauses = HAN.findall(row)
    if len(clauses) > _SHORTEST_LINE and all(len(clause) == 1 for clause in clauses):
        return HAN.findall(re.sub(r"(?<=\S) (?=\S)", "", row))  # 白 日 依 山 尽
    return clauses


def _rows(text: str) -> Rows:
    return [clauses for row in text.splitlines() if (clauses := _clauses(row))]


def _labelled(text: str) -> Pasted | None:
    """Read 上联：… 下联：… 横批：…, each up to the end of its row or to the next label."""
    _, *parts = _LABEL.split(text)
    found: dict[str, str] = {}
    for label, content in zip(parts[::2], parts[1::2], strict=True):
        rows = _rows(_ASIDE.sub(" ", content).strip().split("\n\n")[0])
        found.setdefault(label[0], "\n".join(map(PAUSE.join, rows)))
    upper, lower = found.get("上", ""), found.get("下", "")
    if not upper and not lower:
        return None
    if not upper or not lower:
        raise _refuse("half", table("replies")["halves"][not upper])
    height = min(upper.count("\n"), lower.count("\n")) + 1
    first, second = (PAUSE.join(half.split("\n")[:height]) for half in (upper, lower))
    banner = found.get("横", found.get("橫", "")).split("\n")[0].replace(PAUSE, "")
    return Pasted(couplet=(first, second), banner=banner)


def _as_couplet(rows: Rows) -> tuple[str, str] | None:
    clauses = [clause for row in rows for clause in row]
    half = len(clauses) // 2
    if half and list(map(len, clauses[:half])) == list(map(len, clauses[half:])):
        upper, lower = PAUSE.join(clauses[:half]), PAUSE.join(clauses[half:])
        return (upper, lower) if len(upper) >= _SHORTEST_LINE else None
    return None


def _exact(rows: Rows) -> Pasted | None:
    """Take all of the rows as verse, if they have a regular shape."""
    clauses = [clause for row in rows for clause in row]
    sizes = set(map(len, clauses))
    if len(sizes) == 1 and (size := _UNBROKEN.get(len(clauses[0]))):
        text = "".join(clauses)
        cut = _exact([[text[start : start + size] for start in range(0, len(text), size)]])
        return cut and replace(cut, couplet=_as_couplet(rows) or cut.couplet)
    if len(sizes) == 1 and sizes <= set(VERSE) and len(clauses) >= 4 and len(clauses) % 2 == 0:
        return Pasted(tuple(clauses), _as_couplet(rows) if len(rows) <= 2 else None)
    couplet = _as_couplet(rows)
    return Pasted(couplet=couplet) if couplet else None


def _trimmed(rows: Rows) -> Pasted | None:
    """Drop the fewest rows of heading and signature that leave most of the text in shape."""

    def weight(part: Rows) -> int:
        return sum(len(clause) for row in part for clause in row)

    spans = [(start, len(rows) - end) for end in range(4) for start in range(4)]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        body, dropped = rows[start : max(end, 0)], rows[:start] + rows[max(end, 0) :]
        if 2 * weight(body) > weight(rows) and (found := _exact(body)):
            if found.poem and not _is_astray(dropped, found.poem):
                return replace(found, title=rows[0][0] if start else "")
            if not found.poem and (
                not dropped
                or len(body) == 2
                and len(rows) == 3
                and not _is_astray(dropped, body[0])
            ):
                return found
    return None


def _is_astray(dropped: Rows, lines: "list[str] | tuple[str, ...]") -> bool:
    return False


def read_pasted(text: str) -> Pasted:
    if len(text := text.strip()) > LONGEST_TEXT:
        raise _refuse("long", len(text), LONGEST_TEXT)
    text = unicodedata.normalize("NFKC", text)
    found = _labelled(text) or _trimmed(_rows(text))
    if not found:
        raise _refuse("foreign")
    return found
