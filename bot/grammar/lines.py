"""Find the line that is to be matched."""

import re

from bot.grammar.tables import patterns, search
from bot.grammar.text import Text

PAUSES = "，、；：？！。"
_FULL_WIDTH = str.maketrans(",;:?!.", "，；：？！。", "\"'“”‘’「」『』《》【】")


def read_line(text: Text, in_sentence: bool) -> str:
    """Give the line as typed, with full-width pauses, and without label, quotes or final stop."""
    if in_sentence:
        text = text[_place(text)]
    line = text.rest().translate(_FULL_WIDTH)
    line = re.sub(rf"\s*([{PAUSES}])[\s{PAUSES}]*|\s+", lambda gap: gap[1] or "，", line)
    return line.strip(PAUSES + "…~～")


def has_line(text: Text) -> bool:
    """Say whether a sentence sets a line apart, by quotes or a label."""
    return bool(text.find("quoted_line") or _labelled(text.folded))


def _labelled(folded: str) -> list[slice]:
    return [run for run in _runs(folded) if search("line_label", folded[: run.start])]


def _place(text: Text) -> slice:
    """Choose the quoted words, else the clauses that follow a label, else the longest run."""
    if quoted := text.find("quoted_line"):
        return slice(*quoted.span("line"))
    runs = _labelled(text.folded) or _runs(text.folded)
    return max(runs, key=lambda run: run.stop - run.start, default=slice(0, 0))


def _runs(folded: str) -> list[slice]:
    """List the stretches of consecutive clauses that hold no request words."""
    runs: list[slice] = []
    (clauses,) = patterns("clause")
    for clause in clauses.finditer(folded):
        start, end = _verse_in(clause[0])
        if start == end:
            continue
        start, end = clause.start() + start, clause.start() + end
        if runs and search("line_pause", folded[runs[-1].stop : start]):
            start = runs.pop().start
        runs.append(slice(start, end))
    return runs


def _verse_in(clause: str) -> tuple[int, int]:
    if not search("line_talk", clause):
        return 0, len(clause)
    for pattern in patterns("line_in_talk"):
        found = pattern.search(clause)
        if found and not search("line_talk", found["line"]):
            return found.span("line")
    return 0, 0
