"""Mandarin readings from pypinyin, and the rhymes of 中华新韵 that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from pypinyin.constants import PHRASES_DICT, PINYIN_DICT
from pypinyin.contrib.tone_convert import to_finals, to_normal, to_tone3

FINALS = {
    "一麻": "a ia ua",
    "二波": "o e uo io",
    "三皆": "ie ve",
    "四开": "ai uai",
    "五微": "ei uei",
    "六豪": "ao iao",
    "七尤": "ou iou",
    "八寒": "an ian uan van",
    "九文": "en in uen vn",
    "十唐": "ang iang uang",
    "十一庚": "eng ing ong iong ueng",
    "十二齐": "i er v",
    "十三支": "-i",
    "十四姑": "u",
}
_TITLE = {final: title for title, finals in FINALS.items() for final in finals.split()}
_BUZZING = frozenset("zhi chi shi ri zi ci si".split())
_FEWEST_PHRASES = 2

Place = tuple[str, int]  # two characters, and which of them is meant


class Sound(NamedTuple):
    syllable: str
    tone: str  # P or Z
    group: str  # of 新韵
    family: str  # what rhymes to the ear: the group, with 齐 split into i, er and ü


@cache
def sound_of(pinyin: str) -> Sound | None:
    """Parse a syllable with a tone mark or number. Neutral tones and hums have no sound here."""
    numbered = to_tone3(pinyin)
    syllable = to_normal(numbered)
    final = "-i" if syllable in _BUZZING else to_finals(syllable)
    if not numbered[-1].isdigit() or final not in _TITLE:
        return None
    group = _TITLE[final][-1]
    family = final if group == "齐" else FINALS[_TITLE[final]].split()[0]
    return Sound(syllable, "P" if numbered[-1] in "12" else "Z", group, family)


def listed_sounds(character: str) -> list[Sound]:
    """Every reading in the dictionary, however rare, the commonest first."""
    spellings = PINYIN_DICT.get(ord(character), "").split(",")
    return [sound for spelling in spellings if spelling and (sound := sound_of(spelling))]


class Mandarin:
    """The readings in use: a character's first, and those that several phrases give it."""

    def __init__(self, corrections: Mapping[str, str]) -> None:
        self._corrections = corrections
        self._used: dict[str, Counter[Sound]] = defaultdict(Counter)
        self._in_words: dict[Place, set[Sound]] = defaultdict(set)
        for phrase, spellings in PHRASES_DICT.items():
            for index, (character, options) in enumerate(zip(phrase, spellings, strict=False)):
                sounds = [sound for option in options if (sound := sound_of(option))]
                self._used[character].update(sounds)
                if len(phrase) in (2, 4):
                    start = index - index % 2
                    self._in_words[phrase[start : start + 2], index % 2].update(sounds)

    def sounds(self, character: str) -> list[Sound]:
        if character in self._corrections:
            return list(filter(None, map(sound_of, self._corrections[character].split())))
        used = [s for s, n in self._used[character].most_common() if n >= _FEWEST_PHRASES]
        return list(dict.fromkeys(listed_sounds(character)[:1] + used))

    @cached_property
    def words(self) -> dict[Place, Sound]:
        """(word, index) → the one sound that words and halves of idioms give that character."""
        return {
            (word, index): min(sounds)
            for (word, index), sounds in self._in_words.items()
            if len(sounds) == 1 and min(sounds) in self.sounds(word[index])
        }
