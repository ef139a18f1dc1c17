"""The writer's strict set.

A piece is in it if it follows one of its form's plans, with each fixed position filled as
`writer_tones_at` allows, and all its rhymes, the first line's too, share a group.
"""

from collections.abc import Iterable

from models.prosody.books import Book
from models.prosody.findings import PAUSE
from models.prosody.plans import FORMS, clause_options, hoof_endings, poem_plans
from models.prosody.writer import groups_in, tones_in

Allowed = list[frozenset[str]]


def _allowed(clause: str, book: Book) -> Allowed:
    return [tones_in(clause, index, book) for index in range(len(clause))]


def _fills(allowed: Allowed, templates: Iterable[str]) -> bool:
    return any(
        all(
            wanted == "x" or wanted in tones
            for wanted, tones in zip(template, allowed, strict=True)
        )
        for template in templates
    )


def is_strict_poem(lines: list[str], form: str, book: Book) -> bool:
    if form not in FORMS:
        return False
    allowed = [_allowed(line, book) for line in lines]
    return any(
        all(
            _fills(tones, templates)
            for tones, (templates,) in zip(allowed, plan.lines, strict=True)
        )
        and frozenset.intersection(*(groups_in(lines[index], book) for index in plan.rhymes))
        for plan in poem_plans(form)
    )


def is_strict_couplet(upper: str, lower: str, book: Book) -> bool:
    above, below = ([_allowed(each, book) for each in line.split(PAUSE)] for line in (upper, lower))
    return all(
        any(
            _fills(one, first) and _fills(other, second)
            for first, second in clause_options(len(one), ending)
        )
        for one, other, ending in zip(above, below, hoof_endings(len(above)), strict=True)
    )
