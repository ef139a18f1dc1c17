"""Build the hash filters against copying."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from models.screen.bloom import write_filter
from models.screen.copying import CORPUS, FAMOUS, FOLDER, OWN, SHORTEST, near_keys
from models.script import HAN
from models.training.sources import COUPLETS, POEMS, read_lines

SIZES = {CORPUS: 6_050_000, FAMOUS: 300_000, OWN: 100_000}  # bytes

_POEM_FILES = {POEMS: "text", "poem-notes.jsonl.xz": "text", "eval/ccpc-valid.jsonl.xz": "content"}
_COUPLET_FILES = (
    COUPLETS,
    "spring-couplets.tsv",
    "banners.tsv",
    "antithesis.tsv",
    "eval/couplets-valid.tsv",
)
_CLAUSE = re.compile(f"{HAN}+")
_SENTENCE_END = re.compile("[。！？；]")


def build_corpus_filter(corpus: Path, folder: Path = FOLDER) -> float:
    """Write the filters of the corpus and of its famous lines; give the false-positive rate.

    Without a famous.txt, the filter of famous lines stays as it is.
    """
    if famous := read_lines(corpus / "famous.txt"):
        keys = (key for line in famous for key in near_keys(line))
        write_filter(folder / FAMOUS, keys, SIZES[FAMOUS])
    return write_filter(folder / CORPUS, _corpus_keys(corpus), SIZES[CORPUS])


def build_own_filter(lines: Iterable[str], folder: Path = FOLDER) -> float:
    """Write the filter of the project's own examples; give its false-positive rate.

    Each of `lines` is one line of verse, with any inner punctuation.
    """
    return write_filter(folder / OWN, (key for line in lines for key in _keys(line)), SIZES[OWN])


def _corpus_keys(corpus: Path) -> Iterator[str]:
    for name, field in _POEM_FILES.items():
        for row in read_lines(corpus / name):
            yield from _poem_keys(json.loads(row)[field])
    for name in _COUPLET_FILES:
        for row in read_lines(corpus / name):
            for line in row.split("\t"):
                yield from _keys(line)


def _poem_keys(text: str) -> list[str]:
    """A poem's lines are its clauses, but those too short to count are known by their sentence."""
    clauses = _CLAUSE.findall(text)
    if all(len(clause) >= SHORTEST for clause in clauses):
        return clauses
    return [key for sentence in _SENTENCE_END.split(text) for key in _keys(sentence)]


def _keys(line: str) -> list[str]:
    clauses = _CLAUSE.findall(line)
    return [key for key in {*clauses, "".join(clauses)} if len(key) >= SHORTEST]
