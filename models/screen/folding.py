"""Undo the ways in which a word is disguised: script, width, case and spacing."""

import re
import unicodedata

from models.script import HAN, simplified

BREAK = "，"  # stands between clauses and at both ends

_PAUSES = ",.;:!?。、\n"
_SPELT_OUT = re.compile(r"(?<![a-z'])[a-z](?:[ .\-_]+[a-z](?![a-z'])){1,}")
_PAUSE_BETWEEN_SINGLES = re.compile(
    f"(?<={HAN})(?<!{HAN}{{2}})[{_PAUSES}]+(?=(?:{HAN}|[a-z])(?!{HAN}|[a-z]))"
)
_FILLER = re.compile(f"[^\\w{_PAUSES}]+|_+")
_PAUSE = re.compile(f"[{_PAUSES}]+")


def folded(text: str) -> str:
    """Give simplified clauses between BREAKs, with a space left only between Latin words."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))
    text = _SPELT_OUT.sub(lambda letters: re.sub("[^a-z]", "", letters[0]), text)
    text = _PAUSE_BETWEEN_SINGLES.sub("", _FILLER.sub(_closed_up, text))
    return _PAUSE.sub(BREAK, f".{simplified(text)}.")


def _closed_up(filler: re.Match[str]) -> str:
    text, (start, end) = filler.string, filler.span()
    if not re.fullmatch("[a-z0-9]{2}", text[start - 1 : start] + text[end : end + 1]):
        return ""
    return "*" if set(filler[0]) <= set("*#@$") else " "
