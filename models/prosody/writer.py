"""What the writer may do with a character. The decoder and `Verdict.strict` both ask here."""

from collections.abc import Mapping
from functools import cache

from models.prosody.books import CODES, NEW, OLD, TWO_TONED, Book, open_book, simplify
from models.prosody.findings import PAUSE

_NONE: frozenset[str] = frozenset()


def tones_in(clause: str, index: int, book: Book) -> frozenset[str]:
    """`writer_tones_at`, in an open book."""
    if book.code(clause[index]) in TWO_TONED:
        said = frozenset(book.word_opinions(clause, index)).intersection("PZ")
        if said:
            return said if len(said) == 1 else _NONE
    return book.unaided_tones(clause[index])


def groups_in(line: str, book: Book) -> frozenset[str]:
    """Where the writer may rhyme a line: in its last word's group, else its last character's."""
    in_word = book.rhyme_words.get(simplify(line[-2:]))
    return frozenset([in_word]) if in_word else book.groups(line[-1])


def likeliest_tones(codes: str) -> str:
    return "".join(CODES[code].likeliest for code in codes)


def writer_tones(character: str, book: str) -> frozenset[str]:
    """The tones in which the writer may use a character at a fixed position, with no word to go by.

    One tone if it has one, or if the other is under 8% of its uses (中, 行), or if Mandarin has
    kept only its commoner one (思, 胜); both if it is free in either (看, 听); none if it is
    unknown or its tone depends on the word (长, 重, 为).
    """
    return open_book(book).unaided_tones(character)


@cache
def word_tones(book: str) -> Mapping[str, tuple[str | None, str | None]]:
    """Two adjacent characters → the tone that each has there, or None for no opinion.

    Only characters of two tones get an opinion. The pairs are counted in verse, so some are not
    words (草长), and none spans a pause.
    """
    tone = {"P": "P", "Z": "Z"}.get
    pairs = {word: (tone(said[0]), tone(said[1])) for word, said in open_book(book).words.items()}
    return {word: tones for word, tones in pairs.items() if any(tones)}


def writer_tones_at(clause: str, index: int, book: str) -> frozenset[str]:
    """The tones in which `clause[index]` may fill a fixed position. This is the whole rule:

        left = word_tones[previous + character][1]
        right = word_tones[character + next][0]

    If one of them has an opinion, or both have the same, that tone alone. If they differ, none.
    If neither has one, `writer_tones`. So the next character can also undo a character that
    looked safe: 中 is level, but not before 奖.
    """
    return tones_in(clause, index, open_book(book))


def rhyme_groups(character: str, book: str) -> frozenset[str]:
    """The level groups, such as 尤, in which it usually rhymes."""
    return open_book(book).groups(character)


def word_rhymes(book: str) -> Mapping[str, str]:
    """A line's last two characters → its one group, where the last has several (两行 is 阳)."""
    return open_book(book).rhyme_words


def writer_rhyme(character: str, book: str) -> str | None:
    """Its commonest level group followed by its Mandarin final family, such as 元an or 元en.

    Characters of one class rhyme both in the book and aloud. None if it is not level in both,
    or if its class has too few common characters to carry a poem.
    """
    return open_book(book).rhyme_class(character)


def sounds(character: str) -> list[str]:
    """Its usual tones and its rhyme groups in both books, labelled as 平水韵:P and 新韵:尤."""
    labels = []
    for name in (OLD, NEW):
        book = open_book(name)
        if (code := book.code(character)) != "?":
            usual = CODES[code].usual
            level = sorted(book.groups(character)) if "P" in usual else []
            oblique = [f"Z{g}" for g in sorted(book.oblique_groups(character)) if "Z" in usual]
            labels += [f"{name}:{label}" for label in (*usual, *level, *oblique)]
    return labels


def tones_of(line: str, book: str) -> str:
    """The likeliest tone of each character in its words: P, Z, or ? if unknown. "，" stays."""
    source = open_book(book)
    return PAUSE.join(likeliest_tones(source.codes(clause)) for clause in line.split(PAUSE))
