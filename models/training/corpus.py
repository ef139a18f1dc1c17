"""Read the public corpus files, keep what is fit to learn from, and split it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from models import prosody, screen
from models.network.layout import PAUSE, POETS, shape_of
from models.network.vocabulary import RESERVED
from models.training import labels
from models.training.examples import Example, is_development, write_examples
from models.training.own import poem_form
from models.training.sources import COUPLETS, POEMS, read_lines
from models.training.words import aligned_pairs, find_words, write_words

VOCABULARY_SIZE = 6144
LONGEST_COUPLET_LINE = 40
_SPRING_FILES = ("banners.tsv", "spring-couplets.tsv")
_HAN = re.compile("[一-鿿]+")
_PLAIN_COUPLET = re.compile("[一-鿿]+(?:，[一-鿿]+)*")

Record = dict[str, Any]


def _is_regulated(lines: list[str]) -> bool:
    """Allow two faults, as real poets do; more mark 古体."""
    verdict = prosody.check_poem(lines, "平水韵")
    return verdict.form == poem_form(lines) and verdict.severity[0] <= 2


def _is_sound(upper: str, lower: str) -> bool:
    """Couplets that keep the metre, in either book, are seldom mere wordplay."""
    allowed = len(upper) // 8
    for book in ("平水韵", "新韵"):
        errors, warnings = prosody.check_couplet(upper, lower, book).severity
        if not errors and warnings <= allowed + 1:
            return True
    return False


def _quality(note: Record, famous: bool) -> str:
    if famous:
        return "fine"
    if not note.get("score"):
        return ""
    return ("weak", "fair", "good", "fine")[sum(note["score"] >= x for x in (2.9, 3.5, 4.0))]


def _note_topics(note: Record) -> list[list[str]]:
    if not note:
        return []
    subjects = [s.removesuffix("诗") for s in note["subject"] if len(s) > 2][:1]
    tags = [tag for tag in subjects + note["time"][:1] + note["imagery"][:2] if _HAN.fullmatch(tag)]
    return [tags] if tags else []


def _lexicon_topics(lines: list[str]) -> list[list[str]]:
    words = [pair for line in lines for pair in aligned_pairs(line)]
    topic = labels.lexicon_topic(words, needed=2 if len(words) <= 16 else 3)
    return [topic, topic[:1]] if topic else []


def _poems(folder: Path, notes: list[Record]) -> Iterator[Example]:
    noted = {"".join(_HAN.findall(note["text"]))[:10]: note for note in notes}
    famous = set(read_lines(folder / "famous.txt"))
    seen = set()
    for record in [*map(json.loads, read_lines(folder / POEMS)), *notes]:
        lines = _HAN.findall(record["text"])
        form, key = poem_form(lines), "".join(lines)[:10]
        if not form or key in seen or screen.unfit_to_learn(record["text"]):
            continue
        regulated = _is_regulated(lines)
        if not regulated and len(lines) > 4:
            continue
        seen.add(key)
        note, subject = noted.get(key, {}), labels.title_subject(record["title"])
        quality = _quality(note, sum(line in famous for line in lines) > 1) if regulated else "weak"
        era = labels.ERAS.get(record.get("dynasty", ""), "")
        choice = quality in ("good", "fine") or (era == "唐" and not quality)
        yield Example(
            pool=f"{form}+" if choice else form,
            form=form,
            lines=lines,
            topics=([[subject]] if subject else []) + _note_topics(note) + _lexicon_topics(lines),
            era=era,
            mood=labels.mood_of(note.get("emotion", ())),
            quality=quality,
            poet=record["author"] if record["author"] in POETS else "",
        )


def _couplets(folder: Path) -> Iterator[Example]:
    seen = set()
    for name in (*_SPRING_FILES, "antithesis.tsv", COUPLETS):
        for row in read_lines(folder / name):
            upper, lower, *banner = (
                re.sub("[、；：！？。,;]", PAUSE, cell).strip(PAUSE) for cell in row.split("\t")
            )
            text = upper + PAUSE + lower
            if (
                text in seen
                or not 4 <= len(upper) <= LONGEST_COUPLET_LINE
                or not _PLAIN_COUPLET.fullmatch(text)
                or len(set(shape_of([upper, lower]))) > 1
                or screen.sloganeering(text)
                or screen.unfit_to_learn(text)
            ):
                continue
            seen.add(text)
            yield _couplet(upper, lower, "".join(banner), spring=name in _SPRING_FILES)


def _couplet(upper: str, lower: str, banner: str, spring: bool) -> Example:
    lines = [upper, lower]
    if not _is_sound(upper, lower):
        return Example("失律" if len(upper) <= 14 else "长联", "对联", lines, quality="weak")
    occasion, mood = ("春节", "喜悦") if spring else labels.occasion_of(upper + PAUSE + lower)
    topics = ([[occasion]] if occasion else []) + _lexicon_topics(lines)
    size = "七言" if len(upper) == 7 else "短联" if len(upper) <= 14 else "长联"
    pool = "对联+" if topics and size != "长联" else size
    return Example(pool, "对联", lines, topics, banner, mood=mood)


def _vocabulary(examples: list[Example], notes: list[Record]) -> str:
    """Take the commonest characters of the verse, and of modern prose so that topics fit."""
    counts = Counter("".join(line for example in examples for line in example.lines))
    counts.update("".join(note["translation"] or "" for note in notes))
    ranked = [character for character, _ in counts.most_common() if _HAN.fullmatch(character)]
    return "".join(ranked[: VOCABULARY_SIZE - RESERVED])


def prepare(folder: Path, target: Path) -> Counter[str]:
    """Write the splits, word list and vocabulary into `target`; count the pieces of each pool."""
    notes = [json.loads(line) for line in read_lines(folder / "poem-notes.jsonl.xz")]
    examples = [*_poems(folder, notes), *_couplets(folder)]
    training = [example for example in examples if not is_development(example)]
    images = [image for note in notes for image in note["imagery"]]
    images += " ".join(read_lines(folder / "shixuehanying.txt")).split()
    target.mkdir(parents=True, exist_ok=True)
    write_words(target / "words.tsv", find_words((x for e in training for x in e.lines), images))
    (target / "vocabulary.txt").write_text(_vocabulary(training, notes), encoding="utf-8")
    write_examples(target / "development.jsonl", filter(is_development, examples))
    write_examples(target / "training.jsonl", training)
    return Counter(example.pool for example in training)
