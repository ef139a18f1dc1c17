"""Compile the data of `models.prosody` from the rhyme books, pinyin and the poem corpus."""

import json
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from opencc import OpenCC

from models.prosody.books import FILES, NEW, OLD
from models.prosody.pasted import HAN
from models.training.phonology import pairs
from models.training.phonology.entries import (
    LABELS,
    USUAL,
    Entry,
    new_entries,
    old_entries,
    unaided_tones,
    unmerged_entries,
)
from models.training.phonology.mandarin import FINALS, Mandarin, Place, Sound, listed_sounds
from models.training.phonology.rhyme_books import Editions, read_editions
from models.training.phonology.usage import Usage, count_usage

COMMON_RHYME = 50  # uses at a rhyme that make a character a common one
SMALLEST_CLASS = 5  # common characters that a rhyme class needs to carry a poem
_CHARACTERS = [chr(code) for code in range(0x3400, 0xA000) if HAN.match(chr(code))]


@dataclass(frozen=True)
class _Sources:
    simplified: dict[str, str]
    editions: Editions
    mandarin: Mandarin
    usage: Usage
    rhyme_sounds: dict[str, Sound]  # how a reader of today speaks a character at a level rhyme


def _regulated(corpus: Path) -> Iterator[list[str]]:
    with lzma.open(corpus / "poems.jsonl.xz", "rt", encoding="utf-8") as rows:
        for row in rows:
            lines = HAN.findall(json.loads(row)["text"])
            if len(lines) in (4, 8) and set(map(len, lines)) in ({5}, {7}):
                yield lines


def _count(corpus: Path, editions: Editions, mandarin: Mandarin) -> Usage:
    sure, groups, doubtful = {}, {}, []
    for character, votes in editions.votes.items():
        agreed = editions.agreed(character)
        groups[character] = frozenset(group.name for group in agreed if group.metre == "P")
        if len(tones := {group.metre for group in agreed}) == 1:
            sure[character] = tones.pop()
        spoken = {sound.tone for sound in mandarin.sounds(character)}
        if len({group.metre for group in votes}) > 1 or len(spoken) > 1:
            doubtful.append(character)
    return count_usage(_regulated(corpus), sure, groups, doubtful)


def _invert(items: Iterable[tuple[str, Iterable[str]]], apart: str = "") -> dict[str, str]:
    """Turn (item, its keys) into key → its items, sorted and joined."""
    table = defaultdict(set)
    for item, keys in items:
        for key in keys:
            table[key].add(item)
    return {key: apart.join(sorted(found)) for key, found in sorted(table.items())}


def _rhyme_classes(entries: Mapping[str, Entry], sources: _Sources) -> dict[str, str]:
    """Put each character in its commonest group that has enough others of its Mandarin final."""
    options = {}
    sizes: Counter[str] = Counter()
    for character, entry in entries.items():
        plain = sources.simplified.get(character, character)
        if (sound := sources.rhyme_sounds.get(plain)) and entry.level_share >= USUAL:
            options[character] = [group + sound.family for group in entry.groups]
            if sources.usage.rhymes[character].total() >= COMMON_RHYME:
                sizes.update(options[character][:1])
    return _invert(
        (character, [name for name in names if sizes[name] >= SMALLEST_CLASS][:1])
        for character, names in options.items()
    )


def _telling(entries: Mapping[str, Entry], words: Mapping[Place, str]) -> dict[Place, str]:
    """Drop the pairs of a character that has one tone, or that no pair shows in its faint one."""
    two_toned = {
        word[index]
        for (word, index), tone in words.items()
        if (entry := entries.get(word[index]))
        and (entry.code in "pzLO" or entry.code + tone in ("QZ", "Qx", "YP", "Yx"))
    }
    return {
        (word, index): tone for (word, index), tone in words.items() if word[index] in two_toned
    }


def _tones_and_groups(entries: Mapping[str, Entry]) -> dict[str, dict[str, str]]:
    return {
        "codes": _invert((character, entry.code) for character, entry in entries.items()),
        "groups": _invert((character, entry.groups) for character, entry in entries.items()),
    }


def _book(
    plain: Mapping[str, Entry],
    words: Mapping[Place, str],
    rhyme_words: Mapping[str, str],
    traditional: Mapping[str, tuple[set[str], set[str]]],
    sources: _Sources,
) -> dict[str, Any]:
    words = _telling(plain, words)
    worded = {word[index] for word, index in words}
    plain = {
        character: replace(entry, level_share=round(entry.level_share))
        if entry.code in "QY" and character not in worded
        else entry
        for character, entry in plain.items()
    }
    unmerged = unmerged_entries(plain, sources.simplified, traditional)
    entries = plain | {c: entry for c, entry in unmerged.items() if c in sources.simplified}
    own = {c: entry for c, entry in unmerged.items() if c not in sources.simplified}
    tones = ((w, [words.get((w, 0), "-") + words.get((w, 1), "-")]) for w, _ in words)
    return {
        **_tones_and_groups(entries),
        "traditional": _tones_and_groups(own),
        "rare groups": _invert((c, entry.rare_groups) for c, entry in entries.items()),
        "oblique groups": _invert((c, entry.oblique_groups) for c, entry in entries.items()),
        "rhyme classes": _rhyme_classes(entries, sources),
        "words": _invert(tones, " "),
        "rhyme words": _invert(((word, [group]) for word, group in rhyme_words.items()), " "),
    }


def _books(
    old: dict[str, Entry], new: dict[str, Entry], sources: _Sources
) -> Iterator[tuple[str, dict[str, Any]]]:
    editions, mandarin, simplified = sources.editions, sources.mandarin, sources.simplified
    old_words, new_words = pairs.tone_words(old, sources.usage, mandarin)
    old_rhymes = pairs.old_rhyme_words(old, sources.usage)
    apart = {
        character: ({group.metre for group in groups}, {group.name for group in groups})
        for character, groups in editions.traditional.items()
    }
    book = _book(old, old_words, old_rhymes, apart, sources)
    entering = [book["oblique groups"].get(g.name, "") for g in editions.groups if g.tone == "入"]
    level = (c for c in set("".join(entering)) if simplified.get(c, c) in sources.rhyme_sounds)
    titles = {group.name: group.title for group in editions.groups}
    unaided = _invert(
        (c, unaided_tones(c, entry, editions, sources.usage, mandarin))
        for c, entry in old.items()
        if entry.code in "LO"
    )
    extra = {"unaided": unaided, "spoken level": "".join(sorted(level)), "titles": titles}
    yield FILES[OLD], book | extra

    apart = {
        c: ({sound.tone for sound in sounds}, {sound.group for sound in sounds})
        for c in editions.traditional
        if (sounds := set(listed_sounds(c)).intersection(mandarin.sounds(simplified.get(c, c))))
    }
    book = _book(new, new_words, pairs.new_rhyme_words(new, old_rhymes, mandarin), apart, sources)
    yield (
        FILES[NEW],
        book | {"unaided": {}, "spoken level": "", "titles": {t[-1]: t for t in FINALS}},
    )


def _files(corpus: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    converted = zip(_CHARACTERS, map(OpenCC("t2s").convert, _CHARACTERS), strict=True)
    simplified = {c: plain for c, plain in converted if c not in plain + LABELS["unconverted"]}
    table = str.maketrans(simplified)
    editions = read_editions(corpus / "rhyme", lambda text: text.translate(table))
    mandarin = Mandarin(LABELS["mandarin"])
    usage = _count(corpus, editions, mandarin)
    old = old_entries(editions, usage, mandarin)
    new = new_entries({*_CHARACTERS, *old} - set(simplified), old, usage, mandarin)
    rhyme_sounds = {
        character: next(sound for sound in mandarin.sounds(character) if sound.tone == "P")
        for character, entry in new.items()
        if entry.level_share >= USUAL
    }
    yield from _books(old, new, _Sources(simplified, editions, mandarin, usage, rhyme_sounds))
    spoken = ((c, rhyme_sounds.get(simplified.get(c, c))) for c in _CHARACTERS)
    yield "syllables.json", _invert((c, [sound.syllable]) for c, sound in spoken if sound)
    scripts = {
        "traditional": "".join(simplified),
        "simplified": "".join(simplified.values()),
        "simplified only": "".join(sorted(set(simplified.values()) - set(editions.traditional))),
    }
    yield "scripts.json", scripts


def compile_readings(corpus: Path, target: Path) -> None:
    """Write the books' files into `target`, from `corpus`/rhyme and `corpus`/poems.jsonl.xz."""
    files = dict(_files(corpus))
    target.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        text = json.dumps(content, ensure_ascii=False, indent=1)
        (target / name).write_text(text + "\n", encoding="utf-8")
