"""Compile the data of `models.prosody` from the rhyme books, pinyin and the poem corpus."""

import json
import lzma
import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from opencc import OpenCC

from models.prosody.books import FILES, NEW, OLD
from models.prosody.pasted import HAN
from models.training.mandarin import FINALS, Mandarin, Sound, listed_sounds
from models.training.rhyme_books import Editions, Group, read_editions
from models.training.tone_usage import Usage, count_usage

USUAL = 0.08  # the share of its uses that makes a tone or a rhyme usual
UNUSUAL = 0.005  # below this a reading does not count
ENOUGH = 15  # uses from which the corpus may overrule the books
SMALLEST_CLASS = 5  # common characters that a rhyme class needs to carry a poem
_SLIPS = {"P": 0.02, "Z": 0.02, "p": 0.12, "z": 0.12}  # how often poets break a position
_SURE = 0.9
_LABELS = tomllib.loads((Path(__file__).parent / "data" / "readings.toml").read_text("utf-8"))

Place = tuple[str, int]  # two characters, and which of them is meant


@dataclass(frozen=True)
class Entry:
    """What one book says of one character."""

    level_share: float
    groups: list[str]  # level groups, the commonest first
    rare_groups: list[str] = field(default_factory=list)
    oblique_groups: list[str] = field(default_factory=list)
    rhyme: Sound | None = None  # how it is spoken at a rhyme, if the writer may put it there

    @property
    def code(self) -> str:
        lesser = min(self.level_share, 1 - self.level_share)
        codes = "LO" if lesser >= USUAL else "pz" if lesser >= UNUSUAL else "PZ"
        return codes[self.level_share < 0.5]


def _tone(group: Group) -> str:
    return "P" if group.tone == "平" else "Z"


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
        groups[character] = frozenset(group.name for group in agreed if group.tone == "平")
        if len(tones := set(map(_tone, agreed))) == 1:
            sure[character] = tones.pop()
        spoken = {sound.tone for sound in mandarin.sounds(character)}
        if len(set(map(_tone, votes))) > 1 or len(spoken) > 1:
            doubtful.append(character)
    return count_usage(_regulated(corpus), sure, groups, doubtful)


def _level_share(votes: Counter[Group], uses: Counter[str], spoken: list[Sound]) -> float:
    """The corpus ranks the books' tones, and adds one only where it mostly uses that one."""
    tones = set(map(_tone, votes))
    if len(tones) < 2:
        if tones and (uses.total() < ENOUGH or 2 * uses[min(tones)] >= uses.total()):
            return float("P" in tones)
        return uses["P"] / uses.total() if tones else float(uses["P"] > uses["Z"])
    level = sum(count for group, count in votes.items() if group.tone == "平")
    guess = (level + 3 * (bool(spoken) and spoken[0].tone == "P")) / (votes.total() + 3)
    return (uses["P"] + 2 * guess) / (uses.total() + 2)


def _level_groups(
    votes: Counter[Group], agreed: set[Group], uses: Counter[str]
) -> tuple[list[str], list[str]]:
    """Split the level groups into the usual, commonest first, and the rare."""
    listed = {group.name: count for group, count in votes.items() if group.tone == "平"}
    backed = {group.name for group in agreed if group.tone == "平"}
    ranked = sorted(listed, key=lambda name: (-uses[name], -listed[name], name))
    if uses.total() < ENOUGH:
        usual = [name for name in ranked if name in backed or uses[name] > 1] or ranked
    else:
        usual = [name for name in ranked if uses[name] >= USUAL * uses.total()]
        commonest, count = uses.most_common(1)[0]
        if commonest not in listed and (not usual or 3 * count > 2 * uses.total()):
            usual.insert(0, commonest)
    rare = [name for name in ranked if name not in usual and (name in backed or uses[name] > 2)]
    return usual, rare


def _old_entries(editions: Editions, usage: Usage, mandarin: Mandarin) -> dict[str, Entry]:
    entries = {}
    attested = [character for character, uses in usage.tones.items() if uses.total() >= ENOUGH]
    for character in {*editions.votes, *attested}:
        votes, agreed = editions.votes.get(character, Counter()), editions.agreed(character)
        share = _level_share(votes, usage.tones[character], mandarin.sounds(character))
        if character in _LABELS["free"]:
            share = min(max(share, 2 * USUAL), 1 - 2 * USUAL)
        usual, rare = _level_groups(votes, agreed, usage.rhymes[character])
        oblique = [group.name for group in agreed if group.tone != "平"]
        entries[character] = (
            Entry(share, usual, rare, oblique) if share >= UNUSUAL else Entry(0, [], [], oblique)
        )
    return entries


def _speaker(
    entries: Mapping[str, Entry], usage: Usage, mandarin: Mandarin
) -> Callable[[str, str], Sound | None]:
    """Make the function that picks a character's Mandarin sound for one of its old groups."""
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for character, entry in entries.items():
        if len(entry.groups) == 1 and usage.rhymes[character].total() >= ENOUGH:
            families[entry.groups[0]].update(s.family for s in mandarin.sounds(character)[:1])

    def speak(character: str, group: str) -> Sound | None:
        level = [sound for sound in mandarin.sounds(character) if sound.tone == "P"]
        fitting = [sound for sound in level if families[group][sound.family] > 1]
        return next(iter(fitting or level), None)

    return speak


def _judge_pair(counts: Counter[str], level_share: float) -> str | None:
    """Weigh "always level", "always oblique" and "either" against the counts of one pair."""
    share = min(max(level_share, UNUSUAL), 1 - UNUSUAL)
    odds = {"P": math.log(share), "Z": math.log(1 - share), "x": math.log(share * (1 - share))}
    for label, count in counts.items():
        for tone in "PZ":
            odds[tone] += count * math.log(abs((tone == label.upper()) - _SLIPS[label]))
        odds["x"] += count * math.log(0.5)
    best = max(odds, key=odds.__getitem__)
    return best if sum(math.exp(x - odds[best]) for x in odds.values()) < 1 / _SURE else None


def _counted_words(entries: Mapping[str, Entry], usage: Usage) -> dict[Place, str]:
    words = {}
    for (pair, index), counts in usage.pairs.items():
        entry = entries.get(pair[index])
        if entry is None or entry.code in "PZ" or pair[index] in _LABELS["free"]:
            continue
        # Agreeing with a character's one usual tone is no news unless the pair is common.
        verdict = _judge_pair(counts, entry.level_share) if counts.total() > 1 else None
        if verdict and (verdict.lower() != entry.code or counts.total() >= ENOUGH):
            words[pair, index] = verdict
    return words


def _new_share(character: str, spoken: list[Sound], old: Entry | None, uses: Counter[str]) -> float:
    tones = {sound.tone for sound in spoken}
    if len(tones) == 1:
        return float("P" in tones)
    if character in _LABELS["shares"]:
        return float(_LABELS["shares"][character])
    if old and character in _LABELS["linked"]:
        share = old.level_share
    else:
        share = (uses["P"] + ENOUGH * (spoken[0].tone == "P")) / (uses.total() + ENOUGH)
    return min(max(share, 2 * UNUSUAL), 1 - 2 * UNUSUAL)


def _new_entry(share: float, spoken: list[Sound], rhyme: Sound | None) -> Entry:
    level = [sound for sound in [rhyme, *spoken] if sound and sound.tone == "P"]
    groups = list(dict.fromkeys(sound.group for sound in level))
    oblique = [sound.group for sound in spoken if sound.tone == "Z"]
    return Entry(share, groups, [], oblique, next(iter(level), None))


def _new_entries(
    characters: Iterable[str], old: Mapping[str, Entry], usage: Usage, mandarin: Mandarin
) -> dict[str, Entry]:
    """Rank Mandarin readings by how often the corpus uses the dictionary words of each."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, index), sound in mandarin.words().items():
        uses[word[index]][sound.tone] += usage.pairs.get((word, index), Counter()).total() + 1
    entries = {}
    for character in characters:
        if spoken := mandarin.sounds(character):
            entry = old.get(character)
            share = _new_share(character, spoken, entry, uses[character])
            entries[character] = _new_entry(share, spoken, entry and entry.rhyme)
    return entries


def _rhyme_words(entries: Mapping[str, Entry], usage: Usage) -> dict[str, str]:
    """Find the pairs that settle the group of a character with several."""
    words = {}
    for pair, uses in usage.rhyme_pairs.items():
        group, count = uses.most_common(1)[0]
        groups = (
            entries[pair[1]].groups + entries[pair[1]].rare_groups if pair[1] in entries else []
        )
        if len(groups) > 1 and group in groups and count >= max(3, _SURE * uses.total()):
            words[pair] = group
    return words


def _narrowed(entry: Entry, tones: set[str], groups: set[str]) -> Entry:
    """Keep the readings that one traditional character brought to a merged simplified one."""
    share = entry.level_share if len(tones) > 1 else float("P" in tones)
    usual = [name for name in entry.groups if name in groups]
    usual = usual or [name for name in entry.rare_groups if name in groups] or entry.groups
    return replace(entry, level_share=share, groups=usual if share else [], rare_groups=[])


def _unmerged(
    entries: Mapping[str, Entry],
    simplified: Mapping[str, str],
    readings: Mapping[str, tuple[set[str], set[str]]],
) -> dict[str, Entry]:
    """Give an entry to each character of traditional text that simplification changed or merged."""
    sources = Counter(simplified.get(character, character) for character in readings)
    found = {old: entries[new] for old, new in simplified.items() if new in entries}
    for character, (tones, groups) in readings.items():
        merged = simplified.get(character, character)
        if merged in entries and sources[merged] > 1 and character not in _LABELS["variants"]:
            found[character] = _narrowed(entries[merged], tones, groups)
    return found


def _invert(pairs: Iterable[tuple[str, Iterable[str]]], apart: str = "") -> dict[str, str]:
    table = defaultdict(set)
    for item, keys in pairs:
        for key in keys:
            table[key].add(item)
    return {key: apart.join(sorted(items)) for key, items in sorted(table.items())}


def _tones_and_groups(entries: Mapping[str, Entry]) -> dict[str, dict[str, str]]:
    return {
        "codes": _invert((character, entry.code) for character, entry in entries.items()),
        "groups": _invert((character, entry.groups) for character, entry in entries.items()),
    }


def _rhyme_classes(entries: Mapping[str, Entry], usage: Usage) -> dict[str, str]:
    classes = _invert(
        (character, [f"{entry.groups[0]}{entry.rhyme.family}"])
        for character, entry in entries.items()
        if entry.rhyme and entry.groups and entry.code in "PpLO"
    )
    return {
        name: members
        for name, members in classes.items()
        if sum(usage.tones[each].total() >= 10 * ENOUGH for each in members) >= SMALLEST_CLASS
    }


def _book(
    simple: Mapping[str, Entry],
    unmerged: Mapping[str, Entry],
    simplified: Mapping[str, str],
    words: Mapping[Place, str],
    usage: Usage,
) -> dict[str, Any]:
    entries = {**simple, **{c: entry for c, entry in unmerged.items() if c in simplified}}
    own = {c: entry for c, entry in unmerged.items() if c not in simplified}
    kept = {
        place: tone
        for place, tone in words.items()
        if (entry := simple.get(place[0][place[1]])) and entry.code not in "PZ"
    }
    tones = ((w, [kept.get((w, 0), "-") + kept.get((w, 1), "-")]) for w, _ in kept)
    return {
        **_tones_and_groups(entries),
        "traditional": _tones_and_groups(own),
        "rare groups": _invert((c, entry.rare_groups) for c, entry in entries.items()),
        "oblique groups": _invert((c, entry.oblique_groups) for c, entry in entries.items()),
        "rhyme classes": _rhyme_classes(entries, usage),
        "words": _invert(tones, " "),
    }


def _labelled_words() -> dict[Place, str]:
    return {
        (word, word.index(character)): tone
        for character, tones in _LABELS["words"].items()
        for tone, words in tones.items()
        for word in words.split()
    }


def _han_characters() -> list[str]:
    return [chr(code) for code in range(0x3400, 0xA000) if HAN.match(chr(code))]


def compile_readings(corpus: Path, target: Path) -> None:
    """Write the books' files into `target`, from `corpus`/rhyme and `corpus`/poems.jsonl.xz."""
    convert = cache(OpenCC("t2s").convert)
    simplified = {
        character: convert(character)
        for character in _han_characters()
        if convert(character) != character and character not in _LABELS["unconverted"]
    }
    table = str.maketrans(simplified)
    editions = read_editions(corpus / "rhyme", lambda text: text.translate(table))
    mandarin = Mandarin(_LABELS["mandarin"])
    usage = _count(corpus, editions, mandarin)

    old = _old_entries(editions, usage, mandarin)
    speak = _speaker(old, usage, mandarin)
    old = {c: replace(e, rhyme=speak(c, e.groups[0])) if e.groups else e for c, e in old.items()}
    new = _new_entries({*_han_characters(), *old} - set(simplified), old, usage, mandarin)

    counted = _counted_words(old, usage)
    spoken = {place: sound.tone for place, sound in mandarin.words().items()}

    def linked(words: Mapping[Place, str]) -> dict[Place, str]:
        return {(w, i): tone for (w, i), tone in words.items() if w[i] in _LABELS["linked"]}

    old_rhymes = _rhyme_words(old, usage)
    new_rhymes = {
        word: sound.group
        for word, sound in [
            *((word, speak(word[1], group)) for word, group in old_rhymes.items()),
            *((word, sound) for (word, index), sound in mandarin.words().items() if index),
        ]
        if sound and sound.tone == "P" and word[1] in new and len(new[word[1]].groups) > 1
    }
    old_sources = {
        c: (set(map(_tone, groups)), {group.name for group in groups})
        for c, groups in editions.traditional.items()
    }
    new_sources = {
        c: ({sound.tone for sound in sounds}, {sound.group for sound in sounds})
        for c in editions.traditional
        if (sounds := [s for s in listed_sounds(c) if s in mandarin.sounds(c.translate(table))])
    }
    entering = {group.name for group in editions.groups if group.tone == "入"}
    old_book = _book(
        old,
        _unmerged(old, simplified, old_sources),
        simplified,
        linked(spoken) | counted | _labelled_words(),
        usage,
    )
    new_book = _book(
        new,
        _unmerged(new, simplified, new_sources),
        simplified,
        linked(counted) | spoken | _labelled_words(),
        usage,
    )
    to_traditional = OpenCC("s2tw").convert
    files = {
        FILES[OLD]: old_book
        | {
            "rhyme words": _invert(((w, [g]) for w, g in old_rhymes.items()), " "),
            "free": _LABELS["free"],
            "spoken level": "".join(
                sorted(
                    {c for g in entering for c in old_book["oblique groups"][g]}
                    & set(old_book["codes"]["Z"])
                    & set(new_book["codes"]["P"] + new_book["codes"]["p"] + new_book["codes"]["L"])
                )
            ),
            "titles": {group.name: group.title for group in editions.groups},
        },
        FILES[NEW]: new_book
        | {
            "rhyme words": _invert(((w, [g]) for w, g in new_rhymes.items()), " "),
            "free": "",
            "spoken level": "",
            "titles": {title[-1]: title for title in FINALS},
        },
        "scripts.json": {
            "traditional": "".join(simplified),
            "simplified": "".join(simplified.values()),
            "simplified only": "".join(
                sorted(set(simplified.values()) - set(editions.traditional))
            ),
        },
        "syllables.json": _invert(
            (c, [(e.rhyme or mandarin.sounds(c)[0]).syllable]) for c, e in new.items()
        ),
    }
    target.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (target / name).write_text(
            json.dumps(content, ensure_ascii=False, indent=1) + "\n", "utf-8"
        )
