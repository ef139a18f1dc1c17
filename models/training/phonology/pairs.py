"""Find the pairs of characters that settle a tone or a rhyme."""

import math
from collections import Counter
from collections.abc import Mapping

from models.training.phonology.entries import ENOUGH, FAINT, LABELS, Entry, clamp
from models.training.phonology.mandarin import Mandarin, Place
from models.training.phonology.usage import Usage

_SLIPS = {"P": 0.02, "Z": 0.02, "p": 0.12, "z": 0.12}  # how often poets break such a position
_SURE = 0.9
_FEWEST_RHYMES = 3


def judge_pair(counts: Counter[str], level_share: float) -> str | None:
    """Weigh "always level", "always oblique" and "either" (x); name one that is 90% likely."""
    share = clamp(level_share, FAINT)
    odds = {"P": math.log(share), "Z": math.log(1 - share), "x": math.log(share * (1 - share))}
    for label, count in counts.items():
        for tone in "PZ":
            odds[tone] += count * math.log(abs((tone == label.upper()) - _SLIPS[label]))
        odds["x"] += count * math.log(0.5)
    best = max(odds, key=odds.__getitem__)
    return best if sum(math.exp(x - odds[best]) for x in odds.values()) < 1 / _SURE else None


def _counted(entries: Mapping[str, Entry], usage: Usage) -> dict[Place, str]:
    words = {}
    for (pair, index), counts in usage.pairs.items():
        entry = entries.get(pair[index])
        if entry is None or entry.code in "PZ" or pair[index] in LABELS["free"]:
            continue
        verdict = judge_pair(counts, entry.level_share) if counts.total() > 1 else None
        # Agreeing with a character's one usual tone is no news unless the pair is common.
        news = entry.code in "LO" or verdict != "PZ"[entry.level_share < 0.5]
        if verdict and (news or counts.total() >= ENOUGH):
            words[pair, index] = verdict
    return words


def _linked(words: Mapping[Place, str]) -> dict[Place, str]:
    return {(word, i): tone for (word, i), tone in words.items() if word[i] in LABELS["linked"]}


def tone_words(
    old: Mapping[str, Entry], usage: Usage, mandarin: Mandarin
) -> tuple[dict[Place, str], dict[Place, str]]:
    """The pairs of 平水韵, where the poems outrank the dictionary, and of 新韵, the other way."""
    counted = _counted(old, usage)
    spoken = {place: sound.tone for place, sound in mandarin.words.items()}
    labelled = {
        (word, word.index(character)): tone
        for character, tones in LABELS["words"].items()
        for tone, words in tones.items()
        for word in words.split()
    }
    decided = {place: tone for place, tone in labelled.items() if tone != "x"}
    shared = {(w, i): tone for (w, i), tone in labelled.items() if w[i] not in LABELS["modern"]}
    return _linked(spoken) | counted | shared, _linked(counted) | spoken | decided


def old_rhyme_words(entries: Mapping[str, Entry], usage: Usage) -> dict[str, str]:
    """Line endings that nearly always rhyme in one of their last character's groups."""
    words = {}
    for pair, uses in usage.rhyme_pairs.items():
        if entry := entries.get(pair[1]):
            group, count = uses.most_common(1)[0]
            groups = entry.groups + entry.rare_groups
            sure = count >= max(_FEWEST_RHYMES, _SURE * uses.total())
            if sure and group in groups and (len(entry.groups) > 1 or group != groups[0]):
                words[pair] = group
    return words | {w: group for group, text in LABELS["endings"].items() for w in text.split()}


def new_rhyme_words(
    entries: Mapping[str, Entry], old_words: Mapping[str, str], mandarin: Mandarin
) -> dict[str, str]:
    """The dictionary's words, and the old endings whose group tells the sound (两行 is háng)."""
    heard = {
        word: LABELS["heard"][word[1] + group]
        for word, group in old_words.items()
        if word[1] + group in LABELS["heard"]
    }
    return heard | {
        word: sound.group
        for (word, index), sound in mandarin.words.items()
        if index and sound.tone == "P" and word[1] in entries and len(entries[word[1]].groups) > 1
    }
