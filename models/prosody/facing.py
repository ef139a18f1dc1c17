"""Plan the line that answers a given one, which may itself be irregular."""

from collections.abc import Iterator
from itertools import product

from models.prosody.books import is_traditional, open_book
from models.prosody.findings import PAUSE
from models.prosody.metre import is_great_twist, rhythm, split
from models.prosody.plans import Plan, Templates
from models.prosody.shapes import OPPOSITE, VERSE, Fit, beats, fits


def _read(codes: str) -> list[Fit]:
    def best(start: int, end: int) -> Fit:
        return min(fits(codes[start:end]).values(), key=lambda fit: fit.cost)

    return [best(*span) for span in split(len(codes), lambda *span: best(*span).cost)]


def _opposed(fit: Fit) -> str:
    """The opposite tone at each beat and at the end."""
    fixed = (*beats(len(fit.tones)), len(fit.tones) - 1)
    opposite = rhythm(fit).translate(OPPOSITE)
    return "".join(tone if index in fixed else "x" for index, tone in enumerate(opposite))


def _smoothed(fit: Fit, template: str) -> Templates:
    """Narrow a template so that it rescues a 大拗 and ends in no 孤平, 三平尾 or 三仄尾."""
    if is_great_twist(fit):
        return (template[:-3] + "P" + template[-2:],)
    if len(template) in VERSE and template.endswith("PxZP"):
        return template[:-5] + "PPxZP", template[:-5] + "ZPPZP"
    tail, other = template[-3:], template[-1].translate(OPPOSITE)
    if len(tail) < 3 or other in tail:
        return (template,)
    return tuple(
        template[:-3] + fixed
        for fixed in (tail[0] + other + tail[2], other + tail[2] * 2)
        if all(old in ("x", new) for old, new in zip(tail, fixed, strict=True))
    )


def _demands(text: str, template: str) -> Iterator[tuple[str, str]]:
    return (
        (character, tone) for character, tone in zip(text, template, strict=True) if tone != "x"
    )


def _settle(text: str, choices: Templates, repeated: set[str], tones: dict[str, str]) -> Templates:
    """Keep the choices that the repeats allow, and record in `tones` what the first one fixes."""
    kept: list[str] = []
    for template in choices:
        trial = dict(tones)
        demands = [(c, tone) for c, tone in _demands(text, template) if c in repeated]
        if all(trial.setdefault(c, tone) == tone for c, tone in demands):
            if not kept:
                tones.update(trial)
            if trial == tones:
                kept.append(template)
    return tuple(kept)


def _overlaid(text: str, template: str, tones: dict[str, str]) -> str:
    return "".join(
        tones.get(character, tone) for character, tone in zip(text, template, strict=True)
    )


def facing_plans(given: str, book: str) -> tuple[bool, list[Plan]]:
    """Say whether `given` is the 上联, and plan the one line that faces it.

    The places where `given` repeats a character all get the same tone, or all x, in every
    template, so that mirroring a repeat never meets a dead end. Where repeats force a 三平尾 or
    an unopposed beat, the repeats win, and the line's last tone wins over the rest.
    """
    source = open_book(book, is_traditional(given))
    clauses: list[list[tuple[str, Fit]]] = []
    for clause in given.split(PAUSE):
        characters = iter(clause)
        read = _read(source.codes(clause))
        clauses.append([("".join(next(characters) for _ in fit.tones), fit) for fit in read])
    units = [unit for clause in clauses for unit in clause]
    repeated = {character for character in given if given.count(character) > 1}
    tones = {
        character: tone
        for text, fit in units
        for character, tone in _demands(text, _opposed(fit))
        if character in repeated
    }
    choices = {
        (text, fit): _settle(text, _smoothed(fit, _opposed(fit)), repeated, tones)
        or (_opposed(fit),)
        for text, fit in reversed(units)
    }
    line = tuple(
        tuple(
            _overlaid("".join(text for text, _ in clause), "".join(parts), tones)
            for parts in product(*(choices[unit] for unit in clause))
        )
        for clause in clauses
    )
    return units[-1][1].tones[-1] == "Z", [Plan((line,))]
