"""Matters of taste. They are only ever notes, and famous poems break them."""

from collections.abc import Iterator
from itertools import pairwise

from models.prosody.books import NEW, Book, open_book, syllable
from models.prosody.findings import Finding
from models.prosody.parallel import class_notes, doubling_notes


def _repeats(lines: list[str], rhyming: list[int]) -> Iterator[Finding]:
    """A repeat within a line (叠词, 一枝…一枝) or from a line's end to the next is meant."""
    seen: dict[str, int] = {}
    for number, line in enumerate(lines):
        for character in dict.fromkeys(line):
            first, index = seen.setdefault(character, number), line.index(character)
            chained = index == 0 and lines[number - 1][-1] == character
            rhymed = number in rhyming and line[-1] == character == lines[first][-1]
            if first != number and not chained and not rhymed:
                yield Finding("repeat", number, index, (first + 1,))


def _rhyme_notes(lines: list[str], rhyming: list[int], book: Book) -> Iterator[Finding]:
    modern = open_book(NEW)
    sound = book.rhyme_class(lines[rhyming[-1]][-1])
    vowels = frozenset.intersection(*(modern.groups(lines[number][-1]) for number in rhyming))
    for number, line in enumerate(lines):
        if number not in rhyming:
            if vowels & modern.oblique_groups(line[-1]):
                yield Finding("clashing-rhyme", number, len(line) - 1)
            continue
        # The character just before the rhyme makes a 叠韵 word with it (徘徊), which is no fault.
        for index, character in enumerate(line[:-2]):
            if sound and character != line[-1] and book.rhyme_class(character) == sound:
                yield Finding("crowded-rhyme", number, index)
    for before, number in pairwise(rhyming):
        last, end = lines[before][-1], lines[number][-1]
        if last != end and syllable(last) == syllable(end) != "":
            yield Finding("homophone-rhyme", number, len(lines[number]) - 1, (last,))


def poem_notes(lines: list[str], tones: list[str], book: Book) -> Iterator[Finding]:
    rhyming = [i for i, line in enumerate(tones) if line[-1] == "P" and (i % 2 or i == 0)]
    yield from _repeats(lines, rhyming)
    if len(rhyming) > 1:
        yield from _rhyme_notes(lines, rhyming, book)
    for index in range(2, len(lines) - 2, 2):
        yield from class_notes(lines[index], lines[index + 1], index + 1)
        yield from doubling_notes(lines[index], lines[index + 1], index + 1)


def couplet_notes(upper: str, lower: str, banner: str) -> Iterator[Finding]:
    yield from class_notes(upper, lower, 1)
    for number, line in enumerate((upper, lower)):
        for character in dict.fromkeys(banner):
            if character in line:
                yield Finding("banner", number, line.index(character))
