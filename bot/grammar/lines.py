"""Find the line that is to be matched."""

import re

from bot.grammar.tables import patterns, search
from bot.grammar.text import Text

_PAUSES = str.maketrans(",;:?!.", "，；：？！。", "\"'“”‘’「」『』《》【】")


def read_line(text: Text, in_sentence: bool) -> str:
    """Give the line as typed, with full-width pauses, and without label, quotes or final stop."""
    if in_sentence:
        text = text[_place(text)]
    text.remove("line_edges")
    line = text.rest().translate(_PAUSES)
    return re.sub(r"\s*([，、；：？！。])[\s，、；：？！。]*|\s+", lambda gap: gap[1] or "，", line)


def _place(text: Text) -> slice:
    """Choose the quoted words, else the clauses that follow a label, else the longest run."""
    if quoted := text.find("quoted_line"):
        return slice(*quoted.span("line"))
    runs = _runs(text.folded)
    labelled = [run for run in runs if search("line_label", text.folded[: run.start])]
    return max(labelled or runs, key=lambda run: run.stop - run.start, default=slice(0, 0))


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
