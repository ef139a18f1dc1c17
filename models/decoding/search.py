"""A noisy beam search under the masks, steered towards the prompt.

Several small beams run side by side, each with its own prompt and metre. Every row is read
twice: with its prompt, and with a plain one. What the prompt makes likelier is boosted, and
what the writer would say on any topic is not.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor

from models.decoding.engine import Engine
from models.decoding.masks import Mask
from models.decoding.phrases import support
from models.decoding.template import Template
from models.network.layout import Prompt

_DEAD = -1e9
_CHOICES = 24  # characters that each row offers
_SPARES = 12  # offers looked at closely, for each row of a beam


@dataclass(frozen=True)
class Effort:
    beams: int = 4
    width: int = 6
    guidance: float = 0.5  # weight of log p(character | prompt) - log p(character | plain)
    boost_cap: float = 3.0  # on that difference, lest a rare character win by it alone
    tradition: float = 1.3  # weight of the bonus for phrases that the corpus knows
    noise: float = 0.6  # scale of the Gumbel noise that makes each answer a new one


@dataclass(frozen=True)
class Candidate:
    """Scores are means over the characters written, in nats."""

    lines: list[str]
    prompt: Prompt
    fluency: float  # log p(text | prompt)
    relevance: float  # less log p(text | plain), capped at each character
    support: float  # the bonus for known phrases
    worst: float  # log p of the least likely character


class _Row(NamedTuple):
    parent: int
    character: int
    score: float
    text: str
    trail: tuple[
        tuple[float, float, float], ...
    ]  # fluency, relevance and support of each character


Admits = Callable[[str, bool], bool]
"""Given a clause so far and whether it is complete, says if the search may keep it."""


class Search:
    def __init__(
        self,
        engine: Engine,
        template: Template,
        mask: Mask,
        prompts: Sequence[Prompt],
        plain: Prompt,
        effort: Effort,
        admits: Admits,
    ) -> None:
        self._engine, self._template, self._mask = engine, template, mask
        self._prompts, self._effort, self._admits = prompts, effort, admits
        rows = len(prompts) * effort.width
        prefix = engine.vocabulary.encode(template.opening)
        both = [*prompts, *[plain] * len(prompts)]
        self._cursor = engine.open(both, template.places, prefix, effort.width)
        self._written = torch.tensor([prefix] * rows, dtype=torch.long, device=engine.device)
        self._rows = [
            _Row(row, 0, _DEAD if row % effort.width else 0.0, template.opening, ())
            for row in range(rows)
        ]

    def run(self, generator: torch.Generator, deadline: float | None = None) -> list[Candidate]:
        """Write to the end; give the rows that got there."""
        while True:
            if deadline is not None and time.monotonic() > deadline:
                raise TimeoutError("the search ran past its deadline")
            parents = self._step(generator)
            if self._written.shape[1] == len(self._template.places):
                return self._candidates()
            twice = torch.cat([parents, parents + len(parents)])
            self._cursor.advance(twice, self._written.repeat(2, 1))

    def _step(self, generator: torch.Generator) -> Tensor:
        """Add a character to every row; give each row's parent."""
        effort = self._effort
        told, untold = self._cursor.logits.float().log_softmax(-1).chunk(2)
        boost = (told - untold).clamp_(max=effort.boost_cap)
        gains = told.add(boost, alpha=effort.guidance)
        gains.masked_fill_(~self._mask.allowed(self._written), _DEAD)
        gains, characters = gains.topk(_CHOICES)
        noise = -torch.empty(gains.shape).exponential_(generator=generator).log().to(gains.device)
        scores = gains.new_tensor([row.score for row in self._rows])
        totals = (scores[:, None] + gains + effort.noise * noise).view(len(self._prompts), -1)
        totals, order = totals.topk(effort.width * _SPARES)
        first_rows = effort.width * torch.arange(len(order), device=order.device)[:, None]
        parents = first_rows + order // _CHOICES
        offered = characters.view(len(order), -1).gather(1, order)
        columns = (parents, offered, totals, told[parents, offered], boost[parents, offered])
        self._rows = [
            row
            for beam, choices in enumerate(zip(*(c.tolist() for c in columns), strict=True))
            for row in self._place(beam, self._choose(zip(*choices, strict=True)))
        ]
        parent, character = self._written.new_tensor([row[:2] for row in self._rows]).T
        self._written = torch.cat([self._written[parent], character[:, None]], dim=1)
        return parent

    def _choose(self, offers: Iterable[tuple[int, int, float, float, float]]) -> list[_Row]:
        """Add what the corpus says of each offer, and take the best that are admitted."""
        index, places = self._written.shape[1], self._template.places
        start = next((i for i in range(index, 0, -1) if places[i - 1].left_in_clause == 1), 0)
        complete, fixed = places[index].left_in_clause == 1, self._template.fixed.get(index)
        children = []
        for parent, character, score, fluency, relevance in offers:
            if score > _DEAD / 2:
                row = self._rows[parent]
                text = row.text + (fixed or self._engine.vocabulary.decode([character]))
                bonus = support(text[start:], complete)
                trail = (*row.trail, (fluency, relevance, bonus))
                total = score + self._effort.tradition * bonus
                children.append(_Row(parent, character, total, text, trail))
        children.sort(key=lambda child: -child.score)
        admitted = (child for child in children if self._admits(child.text[start:], complete))
        return list(islice(admitted, self._effort.width))

    def _place(self, beam: int, chosen: list[_Row]) -> list[_Row]:
        """A parent's best child stays in its row, which saves copying the cache."""
        staying = {child.parent: child for child in reversed(chosen)}
        moving = [child for child in chosen if staying[child.parent] is not child]
        return [
            staying.get(row) or (moving.pop() if moving else _Row(row, 0, _DEAD, "", ()))
            for row in range(beam * self._effort.width, (beam + 1) * self._effort.width)
        ]

    def _candidates(self) -> list[Candidate]:
        found = []
        for index, row in enumerate(self._rows):
            if row.trail:
                fluency, relevance, bonus = zip(*row.trail, strict=True)
                lines = self._template.lines(row.text)
                prompt = self._prompts[index // self._effort.width]
                means = (fmean(fluency), fmean(relevance), fmean(bonus))
                found.append(Candidate(lines, prompt, *means, min(fluency)))
        return found
