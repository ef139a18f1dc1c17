"""What the rules find, and the tables that word it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from models.prosody.books import DATA

Level = Literal["error", "warn", "note"]
PAUSE = "，"


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def spoken(tones: str) -> str:
    """PZ? as 平仄？."""
    return "".join(table("replies")["tones"][tone] for tone in tones)


class Finding(NamedTuple):
    """An entry of data/rules.toml at a place. Indexes start at 0 and skip punctuation."""

    key: str
    line: int
    at: int
    details: tuple[object, ...] = ()

    def level(self, kind: str) -> Level:
        rule = table("rules")[self.key]
        return rule.get(kind, rule["level"])  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Fault:
    """A finding in words. `line` and `position` start at 1, and punctuation is not counted."""

    level: Level
    rule: str
    line: int
    position: int
    message: str
