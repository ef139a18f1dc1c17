"""The courses that good pieces took: a word from each of their lines, filed by what they are about.

An outline drawn from a real piece has its 起承转合, which a bag of related words lacks.
"""

import lzma
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

SHIPPED = Path(__file__).parent / "data" / "courses.tsv.xz"
_SHARED_WORD_ODDS, _SAME_MOOD_ODDS, _STRAY_WORD_ODDS = 6.0, 4.0, 0.4


@dataclass(frozen=True)
class Course:
    about: tuple[str, ...]  # filed under the first
    mood: str
    poet: str
    keywords: tuple[str, ...]  # two for a couplet, four for a quatrain


def save(courses: Iterable[Course], path: Path) -> None:
    rows = {f"{' '.join(c.about)}\t{c.mood}\t{c.poet}\t{' '.join(c.keywords)}\n" for c in courses}
    path.write_bytes(lzma.compress("".join(sorted(rows)).encode()))


@cache
def _filed() -> dict[tuple[str, int, str], list[Course]]:
    filed = defaultdict(list)
    for row in lzma.decompress(SHIPPED.read_bytes()).decode().splitlines():
        about, mood, poet, keywords = row.split("\t")
        course = Course(tuple(about.split(" ")), mood, poet, tuple(keywords.split(" ")))
        filed[course.about[0], len(course.keywords), poet].append(course)
    return dict(filed)


def draw_course(
    about: Sequence[str], lines: int, mood: str, poet: str, random: Random
) -> tuple[str, ...]:
    """Draw the keywords of a piece on the same subject, or give none if there is no such piece."""
    courses = _filed().get((about[0], lines, poet), [])
    odds = [
        _SHARED_WORD_ODDS ** len(set(about) & set(course.about))
        * _STRAY_WORD_ODDS ** len(set(course.about) - set(about))
        * _SAME_MOOD_ODDS ** (course.mood == mood)
        for course in courses
    ]
    return random.choices(courses, odds)[0].keywords if courses else ()
