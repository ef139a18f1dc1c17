"""Rebuild the tables that the package ships, each from the corpus or from the own examples."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from models import banners, taste
from models.outline import associations
from models.prosody.books import DATA as PROSODY
from models.training import fingerprints, own, similarity
from models.training.cooccurrence import count_associations
from models.training.examples import Example, read_examples
from models.training.phrases import build_phrases
from models.training.primers import build_primers
from models.training.readings import compile_readings
from models.training.words import read_words
from models.understanding.tables import DATA as UNDERSTANDING


def _examples(prepared: Path) -> Iterator[Example]:
    return chain(read_examples(prepared / "training.jsonl"), own.own_examples())


def _associations(prepared: Path) -> None:
    table = count_associations(_examples(prepared), read_words(prepared / "words.tsv"))
    associations.save(table, associations.SHIPPED)


def _manners(prepared: Path) -> None:
    manners = own.manners(read_words(prepared / "words.tsv"))
    rows = (f'"{poet}" = "{" ".join(words)}"\n' for poet, words in manners.items())
    taste.MANNERS.write_text("".join(rows), encoding="utf-8")


def builders(corpus: Path, prepared: Path) -> dict[str, Callable[[], object]]:
    return {
        "readings": lambda: compile_readings(corpus, PROSODY),
        "classical": lambda: similarity.build_classical(prepared, UNDERSTANDING / "classical.tsv"),
        "neighbours": lambda: similarity.build_neighbours(UNDERSTANDING / "neighbours.tsv"),
        "associations": lambda: _associations(prepared),
        "manners": lambda: _manners(prepared),
        "phrases": lambda: build_phrases(_examples(prepared)),
        "primers": lambda: build_primers(corpus),
        "corpus-filter": lambda: fingerprints.build_corpus_filter(corpus),
        "own-filter": lambda: fingerprints.build_own_filter(own.own_lines()),
        "banners": lambda: banners.save(own.stock_banners(), banners.SHIPPED),
    }
