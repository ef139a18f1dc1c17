"""Draw training pieces by the mix, hide conditions at random, and pack them into rows."""

import math
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from models.network import layout
from models.network.layout import Prompt, Row
from models.network.vocabulary import NOTHING, Vocabulary
from models.training.examples import Example
from models.training.words import words_in

ROW_LENGTH = 96
Encoded = tuple[list[Row], list[int]]


@dataclass
class Batch:
    rows: Tensor  # (rows, time, layout.WIDTH)
    pieces: Tensor  # (rows, time): which piece of its row a position belongs to
    targets: Tensor  # (rows, time): NOTHING where no character is scored

    def to(self, device: torch.device) -> "Batch":
        return Batch(self.rows.to(device), self.pieces.to(device), self.targets.to(device))


def pack(groups: Sequence[Sequence[Encoded]], length: int) -> Batch:
    """Lay each group of pieces end to end in a row of its own."""
    rows = np.zeros((len(groups), length, layout.WIDTH), dtype=np.int64)
    pieces, targets = np.zeros((2, len(groups), length), dtype=np.int64)
    for index, group in enumerate(groups):
        start = 0
        for number, (inputs, wanted) in enumerate(group, 1):
            span = slice(start, start + len(wanted))
            rows[index, span], pieces[index, span], targets[index, span] = inputs, number, wanted
            start = span.stop
    return Batch(*map(torch.from_numpy, (rows, pieces, targets)))


class Stream:
    """An endless stream of batches. `cursors` counts each pool's draws, so that a leg resumes."""

    def __init__(
        self,
        examples: Iterable[Example],
        words: Mapping[str, float],
        vocabulary: Vocabulary,
        mix: Mapping[str, float],
        cursors: dict[str, int],
    ) -> None:
        self._vocabulary, self.cursors = vocabulary, cursors
        self._words, self._pools = words, _by_pool(examples)
        self._mix = {name: share for name, share in mix.items() if name in self._pools}
        self._random = random.Random(sum(cursors.values()))
        self._waiting: list[Encoded] = []

    def batch(self, rows: int) -> Batch:
        return pack([self._fill_row() for _ in range(rows)], ROW_LENGTH)

    def _fill_row(self) -> list[Encoded]:
        """Take the piece that has waited longest, then whichever others fill the row best."""
        while len(self._waiting) < 64:
            encoded = self._encode(self._draw())
            if len(encoded[1]) <= ROW_LENGTH:
                self._waiting.append(encoded)
        first = self._waiting.pop(0)
        room = ROW_LENGTH - len(first[1])
        ways: dict[int, tuple[int, ...]] = {0: ()}
        for index, (_, targets) in enumerate(self._waiting):
            for used, way in list(ways.items()):
                if used + len(targets) <= room:
                    ways.setdefault(used + len(targets), (*way, index))
            if room in ways:
                break
        return [first, *(self._waiting.pop(index) for index in reversed(ways[max(ways)]))]

    def _draw(self) -> Example:
        name = self._random.choices(list(self._mix), list(self._mix.values()))[0]
        drawn = self.cursors.get(name, 0)
        self.cursors[name] = drawn + 1
        return self._pools[name][drawn % len(self._pools[name])]

    def _encode(self, example: Example) -> Encoded:
        chance = self._random.random
        form, lines = example.form, example.lines
        if form == "对联" and chance() < 0.08:
            form, lines = "倒联", lines[::-1]
        own = example.quality == "exemplary"
        if not own and chance() < 0.15:
            return layout.encode(Prompt(form), lines, self._vocabulary)
        topic: tuple[str, ...] = ()
        if example.topics and (own or chance() < 0.75):
            topic = tuple(self._random.choice(example.topics))
        prompt = Prompt(
            form,
            topic,
            tuple(map(self._keyword, lines)) if chance() < (0.4 if own else 0.2) else (),
            era=example.era if own or chance() < 0.7 else "",
            mood=example.mood if chance() < 0.7 else "",
            quality=example.quality if own or chance() < 0.8 else "",
            poet=example.poet if own or chance() < 0.8 else "",
        )
        heading = example.heading if form == "对联" else ""
        return layout.encode(prompt, lines, self._vocabulary, heading)

    def _keyword(self, line: str) -> str:
        words = words_in(line, self._words)
        if not words or self._random.random() < 0.25:
            return ""
        return self._random.choices(words, [math.exp(self._words[word]) for word in words])[0]


def _by_pool(examples: Iterable[Example]) -> dict[str, list[Example]]:
    """Group examples by pool, in a shuffled order that a rebuilt corpus keeps."""
    pools = defaultdict(list)
    for example in sorted(examples, key=lambda each: zlib.crc32("".join(each.lines).encode())):
        pools[example.pool].append(example)
    return dict(pools)


def scored(batch: Batch) -> Tensor:
    return batch.targets != NOTHING
