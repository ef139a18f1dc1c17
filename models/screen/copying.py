"""Whether a line is someone else's, told from hash filters that hold no text."""

from functools import cache
from pathlib import Path

from models.screen.bloom import BloomFilter

FOLDER = Path(__file__).parent / "data"
CORPUS, OWN, FAMOUS = "corpus.bloom", "own.bloom", "famous.bloom"
SHORTEST = 5  # shorter phrases are common property


def copied(line: str, folder: Path = FOLDER) -> bool:
    """Say whether a simplified line without punctuation is in the corpus, or nearly a famous one.

    Never wrongly False; wrongly True for a few new lines in a hundred.
    """
    if len(line) < SHORTEST:
        return False
    corpus, own, famous = _filters(folder)
    return corpus.holds_any([line]) or own.holds_any([line]) or famous.holds_any(near_keys(line))


def near_keys(line: str) -> list[str]:
    """Give keys of which two lines share one if a character was changed, added or dropped."""
    return [line[:gap] + line[gap + 1 :] for gap in range(len(line) + 1)]


@cache
def _filters(folder: Path) -> tuple[BloomFilter, ...]:
    return tuple(BloomFilter(folder / name) for name in (CORPUS, OWN, FAMOUS))
