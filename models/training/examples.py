"""The cleaned corpus on disk: one piece a line, with all that is known about it."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

PARALLEL_LINES = {2: (0,), 8: (2, 4)}  # by the number of lines: those that the next one faces


@dataclass
class Example:
    """`pool` names the share of the training mix; `topics` are ways to say what it is about."""

    pool: str
    form: str
    lines: list[str]
    topics: list[list[str]] = field(default_factory=list)
    heading: str = ""
    era: str = ""
    mood: str = ""
    quality: str = ""
    poet: str = ""

    def dumps(self) -> str:
        return json.dumps({k: v for k, v in vars(self).items() if v}, ensure_ascii=False)

    @classmethod
    def loads(cls, line: str) -> "Example":
        return cls(**json.loads(line))


def is_development(example: Example) -> bool:
    """Hold out by first line, so that reprints and rival answers fall on one side."""
    share = 30 if example.quality == "exemplary" else 100
    return zlib.crc32(example.lines[0].encode()) % share == 0


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(example.dumps() + "\n" for example in examples)


def read_examples(path: Path) -> Iterator[Example]:
    with path.open(encoding="utf-8") as file:
        yield from map(Example.loads, file)
