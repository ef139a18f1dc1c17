"""Judge the rhymes of a poem."""

from collections.abc import Iterator
from functools import cache

from models.prosody.books import CODES, NEW, OLD, Book, open_book, simplify
from models.prosody.findings import Finding, table


@cache
def _neighbours(group: str, book: str) -> frozenset[str]:
    families = table("words")["neighbours"] if book == OLD else []
    return frozenset("".join(family for family in families if group in family))


def ending_groups(line: str, book: Book) -> frozenset[str]:
    """The usual level groups of the last character, and that of the word it ends."""
    groups = book.groups(line[-1])
    in_word = book.rhyme_words.get(simplify(line[-2:]))
    return groups | {in_word} if in_word else groups


def main_group(lines: list[str], book: Book) -> str | None:
    """The group that most even lines share. Rare readings, then line 1, then order break ties."""
    endings = [ending_groups(line, book) for line in lines[1::2]]
    if endings and len(shared := frozenset.intersection(*endings)) == 1:
        return min(shared)
    rare = [book.rare_groups(line[-1]) for line in lines[1::2]]
    first = ending_groups(lines[0], book)
    return max(
        (group for groups in endings for group in sorted(groups)),
        key=lambda group: (
            sum(group in usual | others for usual, others in zip(endings, rare, strict=True)),
            sum(group in usual for usual in endings),
            group in first,
        ),
        default=None,
    )


def may_open(line: str, group: str | None, book: Book) -> bool:
    """Whether a first line could end in the level tone: in the rhyme or a neighbour of it."""
    groups = ending_groups(line, book)
    return not group or group in groups or not groups.isdisjoint(_neighbours(group, book.name))


def _stray(lines: list[str], index: int, group: str, book: Book) -> Iterator[Finding]:
    line = lines[index]
    groups = ending_groups(line, book)
    if not groups or group in groups:
        return
    neighbour = not groups.isdisjoint(_neighbours(group, book.name))
    if neighbour and index == 0:
        key = "first-neighbour"
    elif group in book.rare_groups(line[-1]):
        key = "rare-rhyme"
    else:
        key = "last-neighbour" if neighbour and index == len(lines) - 1 else "off-rhyme"
    own = "、".join(book.title(each) for each in sorted(groups))
    yield Finding(key, index, len(line) - 1, (own, book.title(group)))


def judge_rhymes(
    lines: list[str], rhyming: list[int], group: str | None, book: Book
) -> Iterator[Finding]:
    """Check the lines at the indexes `rhyming` against the poem's group and each other."""
    used: dict[str, int] = {}
    for index in rhyming:
        line = lines[index]
        if group:
            yield from _stray(lines, index, group, book)
        if used.setdefault(line[-1], index) != index:
            yield Finding("repeated-rhyme", index, len(line) - 1, (used[line[-1]] + 1,))


def oblique_rhyme(lines: list[str], book: Book) -> list[str]:
    """The groups of a poem whose even lines end oblique and rhyme, in the book or in Mandarin."""
    ends = [line[-1] for line in lines[1::2]]
    if len(ends) < 2 or any("Z" not in CODES[book.code(end)].usual for end in ends):
        return []
    if frozenset.intersection(*map(book.groups, ends)):
        return []
    options = [book.oblique_groups(end) for end in ends]
    if shared := frozenset.intersection(*options):
        return [min(shared)]
    modern = open_book(NEW)
    if frozenset.intersection(*(modern.groups(end) | modern.oblique_groups(end) for end in ends)):
        return list(dict.fromkeys(min(groups) for groups in options if groups))
    return []
