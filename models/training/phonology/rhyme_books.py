"""Read the three editions of 平水韵 and count their votes on each character."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from models.prosody.pasted import HAN

_DIGITS = "一二三四五六七八九"
_NUMBER = re.compile("([二三]?十)?([一二三四五六七八九]?)")
_GLOSS = re.compile(r"\[.*?\]")
_LICENCE = re.compile("本作品.*")


class Group(NamedTuple):
    """One of the 106 rhymes."""

    tone: str  # 平 上 去 入
    title: str  # 十一尤

    @property
    def name(self) -> str:
        return self.title[-1]

    @property
    def metre(self) -> str:
        return "P" if self.tone == "平" else "Z"


@dataclass(frozen=True)
class Editions:
    groups: list[Group]
    votes: dict[str, Counter[Group]]  # by simplified character: the editions that give a reading
    traditional: dict[str, set[Group]]  # the traditional edition alone, unconverted

    def agreed(self, character: str) -> set[Group]:
        """The readings that two editions give, or all of them where no two agree."""
        votes = self.votes.get(character, Counter())
        return {group for group, count in votes.items() if count > 1} or set(votes)


def _ordinal(title: str) -> int:
    tens, units = _NUMBER.match(title).groups()  # type: ignore[union-attr]
    value = 10 * (_DIGITS.find(tens[0]) + 1 or 1) if tens else 0
    return value + (_DIGITS.index(units) + 1 if units else 0)


def _large(folder: Path) -> Iterator[tuple[Group, str]]:
    for key, text in json.loads((folder / "pingshui-large.json").read_bytes()).items():
        yield Group(key[-1], key[:-1].lstrip("\ufeff")), _GLOSS.sub("", text)


def _sectioned(
    sections: dict[str, dict[str, list[str]]], groups: list[Group]
) -> Iterator[tuple[Group, str]]:
    """The editions spell some oblique groups differently, so those are found by number."""
    numbered = {(group.tone, _ordinal(group.title)): group for group in groups}
    level = {group.name: group for group in groups if group.tone == "平"}
    for section, entries in sections.items():
        for key, parts in entries.items():
            title = key.rpartition("声")[2]
            group = level[title[-1]] if "平" in section else numbered[section[0], _ordinal(title)]
            yield group, _LICENCE.sub("", "".join(parts))


def read_editions(folder: Path, simplify: Callable[[str], str]) -> Editions:
    large = list(_large(folder))
    groups = sorted((g for g, _ in large), key=lambda g: (g.tone, _ordinal(g.title), g.title))
    halves = json.loads((folder / "pingshui-traditional.json").read_bytes())
    sections = {
        simplify(section): {simplify(key): parts for key, parts in entries.items()}
        for half in halves.values()
        for section, entries in half.items()
    }
    old = list(_sectioned(sections, groups))
    new = list(_sectioned(json.loads((folder / "pingshui-simplified.json").read_bytes()), groups))
    votes: dict[str, Counter[Group]] = defaultdict(Counter)
    for group, text in [*large, *old, *new]:
        for character in {simplify(each) for each in "".join(HAN.findall(text))}:
            votes[character][group] += 1
    traditional = defaultdict(set)
    for group, text in old:
        for character in "".join(HAN.findall(text)):
            traditional[character].add(group)
    return Editions(groups, dict(votes), dict(traditional))
