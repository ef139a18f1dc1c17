"""Settle what each book says of each character, from the editions' votes and the corpus."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from models.prosody.books import NEW, OLD
from models.training.phonology.mandarin import Mandarin, Sound
from models.training.phonology.rhyme_books import Editions, Group
from models.training.phonology.usage import Usage

USUAL = 0.08  # the share of its uses that makes a tone or a rhyme usual
UNUSUAL = 0.03  # below this a tone counts only in the words that show it
FAINT = 0.005  # the least share given to a reading that exists
ENOUGH = 15  # uses from which the corpus may overrule the books
LABELS = tomllib.loads((Path(__file__).parent / "labels.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Entry:
    """What one book says of one character."""

    level_share: float
    groups: list[str]  # level groups, the commonest first
    rare_groups: list[str] = field(default_factory=list)
    oblique_groups: list[str] = field(default_factory=list)

    @property
    def code(self) -> str:
        """See `models.prosody.books`."""
        lesser = min(self.level_share, 1 - self.level_share)
        codes = "LO" if lesser >= USUAL else "pz" if lesser >= UNUSUAL else "QY" if lesser else "PZ"
        return codes[self.level_share < 0.5]


def clamp(share: float, least: float) -> float:
    return min(max(share, least), 1 - least)


def _level_share(votes: Counter[Group], uses: Counter[str], spoken: list[Sound]) -> float:
    """The corpus ranks the books' tones, and adds one only where it mostly uses that one."""
    tones = {group.metre for group in votes}
    if not tones:
        return float(uses["P"] > uses["Z"])
    if len(tones) == 1:
        overruled = uses.total() >= ENOUGH and 2 * uses[min(tones)] < uses.total()
        return uses["P"] / uses.total() if overruled else float("P" in tones)
    level = sum(count for group, count in votes.items() if group.metre == "P")
    guess = (level + 3 * any(sound.tone == "P" for sound in spoken[:1])) / (votes.total() + 3)
    return (uses["P"] + 2 * guess) / (uses.total() + 2)


def _level_groups(
    votes: Counter[Group], agreed: set[Group], uses: Counter[str]
) -> tuple[list[str], list[str]]:
    """Split the level groups into the usual, commonest first, and the rare."""
    listed = {group.name: count for group, count in votes.items() if group.metre == "P"}
    backed = {group.name for group in agreed if group.metre == "P"}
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


def old_entries(editions: Editions, usage: Usage, mandarin: Mandarin) -> dict[str, Entry]:
    """平水韵, for each character that an edition lists or the corpus uses often enough."""
    entries = {}
    attested = [character for character, uses in usage.tones.items() if uses.total() >= ENOUGH]
    for character in {*editions.votes, *attested}:
        votes, agreed = editions.votes.get(character, Counter()), editions.agreed(character)
        share = _level_share(votes, usage.tones[character], mandarin.sounds(character))
        share = LABELS["shares"][OLD].get(character, share)
        if character in LABELS["free"]:
            share = clamp(share, 2 * USUAL)
        usual, rare = _level_groups(votes, agreed, usage.rhymes[character])
        oblique = [group.name for group in agreed if group.metre == "Z"]
        level = (usual, rare) if share >= FAINT else ([], [])
        entries[character] = Entry(share, *level, oblique if share <= 1 - FAINT else [])
    return entries


def unaided_tones(
    character: str, entry: Entry, editions: Editions, usage: Usage, mandarin: Mandarin
) -> str:
    """The tones that a character with two usual ones in 平水韵 may take with no word to go by.

    Both if it is free. Else the one tone that Mandarin has kept, if verse mostly uses that one too
    (思, 胜), or hardly uses the character and the editions agree on that tone (爹).
    """
    if character in LABELS["free"]:
        return "PZ"
    spoken = {sound.tone for sound in mandarin.sounds(character)}
    if len(spoken) != 1:
        return ""
    (tone,) = spoken
    if usage.tones[character].total() >= 4 * ENOUGH:
        return tone if (entry.level_share >= 0.5) == (tone == "P") else ""
    agreed = editions.agreed(character)
    entering = tone == "P" and any(group.tone == "入" for group in agreed)
    return tone if any(group.metre == tone for group in agreed) and not entering else ""


def _new_share(character: str, spoken: list[Sound], old: Entry | None, uses: Counter[str]) -> float:
    tones = {sound.tone for sound in spoken}
    if len(tones) == 1:
        return float("P" in tones)
    if old and character in LABELS["linked"]:
        share = old.level_share
    else:
        share = (uses["P"] + ENOUGH * (spoken[0].tone == "P")) / (uses.total() + ENOUGH)
    return clamp(LABELS["shares"][NEW].get(character, share), FAINT)


def new_entries(
    characters: Iterable[str], old: Mapping[str, Entry], usage: Usage, mandarin: Mandarin
) -> dict[str, Entry]:
    """新韵, with Mandarin readings ranked by how often the corpus uses the words of each."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, index), sound in mandarin.words.items():
        uses[word[index]][sound.tone] += usage.pairs.get((word, index), Counter()).total() + 1
    entries = {}
    for character in characters:
        if spoken := mandarin.sounds(character):
            share = _new_share(character, spoken, old.get(character), uses[character])
            level = list(dict.fromkeys(sound.group for sound in spoken if sound.tone == "P"))
            oblique = [sound.group for sound in spoken if sound.tone == "Z"]
            entries[character] = Entry(share, level, [], oblique)
    return entries


def _narrowed(entry: Entry, tones: set[str], groups: set[str]) -> Entry:
    """Keep the readings that one traditional character brought to a merged simplified one."""
    share = entry.level_share if len(tones) > 1 else float("P" in tones)
    usual = [name for name in entry.groups if name in groups]
    usual = usual or [name for name in entry.rare_groups if name in groups] or entry.groups
    return replace(entry, level_share=share, groups=usual if share else [], rare_groups=[])


def unmerged_entries(
    entries: Mapping[str, Entry],
    simplified: Mapping[str, str],
    readings: Mapping[str, tuple[set[str], set[str]]],
) -> dict[str, Entry]:
    """Enter each character of traditional text that simplification changed or merged.

    `readings` gives the tones and the groups of each traditional character on its own.
    """
    sources = Counter(simplified.get(character, character) for character in readings)
    found = {old: entries[new] for old, new in simplified.items() if new in entries}
    for character, (tones, groups) in readings.items():
        merged = simplified.get(character, character)
        if merged in entries and sources[merged] > 1 and character not in LABELS["variants"]:
            found[character] = _narrowed(entries[merged], tones, groups)
    return found
