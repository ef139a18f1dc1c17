"""A noisy beam search under the masks.

Several small beams run side by side, each with its own outline and metre. A row's score is the
network's log-probability plus the bonuses of a `Taste`, plus noise that makes each answer new.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from models.decoding.engine import Engine
from models.decoding.masks import Mask
from models.decoding.template import Template
from models.network.layout import Prompt

_DEAD = -1e9
_BUDGET = 170  # beams times characters
_CHOICES = 24  # characters that each row offers
_SPARES = 8  # offers looked at closely, for each row of a beam


@dataclass(frozen=True)
class Effort:
    beams: int = 8
    width: int = 6
    noise: float = 0.3  # the scale of the Gumbel noise on each character

    @classmethod
    def within_budget(cls, template: Template) -> "Effort":
        """Give a longer piece fewer beams, so that it too is written in under a second."""
        to_write = len(template.places) - len(template.opening)
        return cls(beams=max(4, min(cls.beams, _BUDGET // to_write)))


@dataclass(frozen=True)
class Candidate:
    lines: list[str]
    prompt: Prompt
    score: float  # without the noise, in nats


class Taste(Protocol):
    @property
    def characters(self) -> Mapping[str, float]: ...

    def phrase(self, clause: str, complete: bool) -> float: ...

    def facing(self, clause: str, above: str) -> float: ...

    def whole(self, text: str) -> float: ...


Admits = Callable[[str, bool], bool]
"""Given a clause so far and whether it is complete, says if the search may keep it."""


class _Row(NamedTuple):
    parent: int
    character: int
    noisy_score: float
    score: float
    text: str


class Search:
    def __init__(
        self,
        engine: Engine,
        template: Template,
        mask: Mask,
        prompts: Sequence[Prompt],
        effort: Effort,
        taste: Taste,
        admits: Admits,
    ) -> None:
        self._engine, self._template, self._mask = engine, template, mask
        self._prompts, self._effort, self._taste, self._admits = prompts, effort, taste, admits
        rows, vocabulary = len(prompts) * effort.width, engine.vocabulary
        prefix = vocabulary.encode(template.opening)
        self._cursor = engine.open(prompts, template.places, prefix, effort.width)
        self._written = torch.tensor([prefix] * rows, dtype=torch.long, device=engine.device)
        self._rows = [
            _Row(row, 0, _DEAD if row % effort.width else 0.0, 0.0, template.opening)
            for row in range(rows)
        ]
        self._bias = torch.zeros(len(vocabulary), device=engine.device)
        liked = vocabulary.encode("".join(taste.characters))
        self._bias[liked] = self._bias.new_tensor(list(taste.characters.values()))

    def run(self, generator: torch.Generator, deadline: float | None = None) -> list[Candidate]:
        """Write to the end; give the rows that got there."""
        while True:
            if deadline is not None and time.monotonic() > deadline:
                raise TimeoutError("the search ran past its deadline")
            parents = self._step(generator)
            if self._written.shape[1] == len(self._template.places):
                return self._candidates()
            self._cursor.advance(parents, self._written)

    def _step(self, generator: torch.Generator) -> Tensor:
        """Add a character to every row; give each row's parent."""
        effort, beams = self._effort, len(self._prompts)
        gains = self._cursor.logits.float().log_softmax(-1).add_(self._bias)
        gains.masked_fill_(~self._mask.allowed(self._written), _DEAD)
        gains, characters = gains.topk(_CHOICES)  # (rows, choices)
        noise = -torch.empty(gains.shape).exponential_(generator=generator).log().to(gains.device)
        scores = gains.new_tensor([row.noisy_score for row in self._rows])
        totals = (scores[:, None] + gains + effort.noise * noise).view(beams, -1)
        totals, order = totals.topk(effort.width * _SPARES)  # (beams, offers)
        order += effort.width * _CHOICES * torch.arange(beams, device=order.device)[:, None]
        columns = (order // _CHOICES, characters.take(order), totals, gains.take(order))
        self._rows = [
            row
            for beam, offers in enumerate(zip(*(c.tolist() for c in columns), strict=True))
            for row in self._place(beam, self._choose(zip(*offers, strict=True)))
        ]
        links = self._written.new_tensor([row[:2] for row in self._rows])  # parent, character
        self._written = torch.cat([self._written[links[:, 0]], links[:, 1:]], dim=1)
        return links[:, 0]

    def _choose(self, offers: Iterable[tuple[int, int, float, float]]) -> list[_Row]:
        """Add each offer's bonus as a phrase, and take the best that are admitted."""
        index, places = self._written.shape[1], self._template.places
        start = next((i for i in range(index, 0, -1) if places[i - 1].left_in_clause == 1), 0)
        complete, fixed = places[index].left_in_clause == 1, self._template.fixed.get(index)
        above = places[index].faces[0] if places[index].line in self._template.parallel else None
        children = []
        for parent, character, total, gain in offers:
            if total > _DEAD / 2:
                row = self._rows[parent]
                text = row.text + (fixed or self._engine.vocabulary.character(character))
                bonus = self._taste.phrase(text[start:], complete)
                if above is not None:
                    bonus += self._taste.facing(text[start:], text[: above + 1])
                score = row.score + gain + bonus
                children.append(_Row(parent, character, total + bonus, score, text))
        children.sort(key=lambda child: -child.noisy_score)
        admitted = (child for child in children if self._admits(child.text[start:], complete))
        return list(islice(admitted, self._effort.width))

    def _place(self, beam: int, chosen: list[_Row]) -> list[_Row]:
        """A parent's best child stays in its row, which saves copying the cache."""
        staying = {child.parent: child for child in reversed(chosen)}
        moving = [child for child in chosen if staying[child.parent] is not child]
        return [
            staying.get(row) or (moving.pop() if moving else _Row(row, 0, _DEAD, 0.0, ""))
            for row in range(beam * self._effort.width, (beam + 1) * self._effort.width)
        ]

    def _candidates(self) -> list[Candidate]:
        template, width = self._template, self._effort.width
        return [
            Candidate(
                template.lines(row.text),
                self._prompts[index // width],
                row.score + self._taste.whole(row.text),
            )
            for index, row in enumerate(self._rows)
            if row.text
        ]
