"""How a piece and its conditions become the network's input.

There are no punctuation tokens and no absolute positions. A position is a row of integers:
four characters of context, then the place that the position speaks for, then the conditions.
A prompt position describes its own character; a verse position, the character to come.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from models.network.vocabulary import NOTHING, START, Vocabulary

PAUSE = "，"
CONTEXT = 4  # the last character, the one before it, the one faced, and that one's successor

# Weights depend on the order of these tuples: append only. Index 0 means "not stated".
FORMS = ("", "五绝", "七绝", "五律", "七律", "对联", "倒联")  # 倒联: the lower line comes first
ERAS = ("", "唐", "宋", "元明", "清", "今")
MOODS = ("", "喜悦", "祝颂", "闲适", "思念", "豪迈", "感慨", "哀伤", "诙谐", "爱恋")
QUALITIES = ("", "weak", "fair", "good", "fine", "exemplary")
POETS = (
    "",
    *"李白 杜甫 王维 白居易 李商隐 杜牧 刘禹锡 王昌龄 孟浩然 岑参 韦应物 刘长卿 温庭筠".split(),
    *"贾岛 韦庄 寒山 苏轼 陆游 杨万里 王安石 黄庭坚 范成大 朱熹 文天祥 朱淑真 邵雍".split(),
    *"元好问 高启 唐寅 纳兰性德 龚自珍".split(),
)

_FIELD_SIZES = (8, 16, 48, 16, 48, 16, 8, 16, 8, 64)
_FIELD_STARTS = tuple(sum(_FIELD_SIZES[:i]) for i in range(len(_FIELD_SIZES)))
FEATURES = sum(_FIELD_SIZES)
WIDTH = CONTEXT + len(_FIELD_SIZES)

Row = list[int]


class Role(IntEnum):
    TOPIC = 0  # what the piece is about; need not appear in it
    KEYWORD = 1  # a word to use, in a given line
    VERSE = 2
    HEADING = 3  # a couplet's 横批, written after the verse


@dataclass(frozen=True)
class Prompt:
    """All that the writer is told. `keywords` has one word a line, or "" for none."""

    form: str
    topic: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    era: str = ""
    mood: str = ""
    quality: str = ""
    poet: str = ""


@dataclass(frozen=True)
class Slot:
    """The place of one character. `faces` indexes the slots above it and above its successor."""

    role: Role
    line: int
    column: int
    left_in_clause: int
    left_in_line: int
    faces: tuple[int | None, int | None] = (None, None)


def shape_of(lines: Sequence[str]) -> tuple[tuple[int, ...], ...]:
    """Give the clause lengths of each line."""
    return tuple(tuple(len(clause) for clause in line.split(PAUSE)) for line in lines)


def slots(shape: Sequence[Sequence[int]], heading: int = 0) -> list[Slot]:
    """List the places of a piece in writing order; its lines are all of one length."""
    found: list[Slot] = []
    for line, clauses in enumerate(shape):
        length = sum(clauses)
        lefts = [left for clause in clauses for left in range(clause, 0, -1)]
        for column, left in enumerate(lefts):
            above = len(found) - length
            faces = (above, above + 1 if left > 1 else None) if line else (None, None)
            found.append(Slot(Role.VERSE, line, column, left, length - column, faces))
    return found + _word_slots(Role.HEADING, 0, heading)


def features(prompt: Prompt, slot: Slot) -> Row:
    """Give the part of a row that does not depend on the characters written."""
    values = (
        slot.role,
        slot.line,
        slot.column,
        slot.left_in_clause,
        slot.left_in_line,
        FORMS.index(prompt.form),
        ERAS.index(prompt.era),
        MOODS.index(prompt.mood),
        QUALITIES.index(prompt.quality),
        POETS.index(prompt.poet),
    )
    return [
        start + min(value, size - 1)
        for value, start, size in zip(values, _FIELD_STARTS, _FIELD_SIZES, strict=True)
    ]


def context_sources(index: int, slot: Slot) -> tuple[int | None, ...]:
    """Say which earlier slots supply the context of slot `index`."""
    return (index - 1 if index else None, index - 2 if index > 1 else None, *slot.faces)


def prompt_rows(prompt: Prompt, vocabulary: Vocabulary) -> list[Row]:
    rows = []
    for role, words in ((Role.TOPIC, prompt.topic), (Role.KEYWORD, prompt.keywords)):
        for line, word in enumerate(words):
            ids = vocabulary.encode(word)
            places = _word_slots(role, line if role is Role.KEYWORD else 0, len(word))
            for token, before, slot in zip(ids, [NOTHING, *ids], places, strict=False):
                rows.append([token, before, NOTHING, NOTHING, *features(prompt, slot)])
    return rows


def verse_rows(prompt: Prompt, places: Sequence[Slot], ids: Sequence[int]) -> list[Row]:
    """Give the rows that predict `ids`, one for each."""
    rows = []
    for index, slot in enumerate(places):
        context = [NOTHING if at is None else ids[at] for at in context_sources(index, slot)]
        if index == 0:
            context[0] = START
        rows.append(context + features(prompt, slot))
    return rows


def encode(
    prompt: Prompt, lines: Sequence[str], vocabulary: Vocabulary, heading: str = ""
) -> tuple[list[Row], list[int]]:
    """Give the rows of a whole piece and their targets, `NOTHING` over the prompt."""
    ids = vocabulary.encode("".join(lines).replace(PAUSE, "") + heading)
    head = prompt_rows(prompt, vocabulary)
    body = verse_rows(prompt, slots(shape_of(lines), len(heading)), ids)
    return head + body, [NOTHING] * len(head) + ids


def _word_slots(role: Role, line: int, length: int) -> list[Slot]:
    return [Slot(role, line, i, length - i, length - i) for i in range(length)]
