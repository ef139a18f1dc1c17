"""A noisy beam search under the masks, steered towards the prompt.

Several small beams run side by side, each with its own prompt and metre. Every row is read
twice: with its prompt, and with a plain one. What the prompt makes likelier is boosted, and
what the writer would say on any topic is not.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from models.decoding.engine import Engine
from models.decoding.masks import Mask
from models.decoding.template import Template
from models.network.layout import Prompt

_DEAD = -1e9
_SPARES = 4  # choices examined for each row, so that a refused one has a successor


@dataclass(frozen=True)
class Effort:
    beams: int = 6
    width: int = 4
    guidance: float = 0.6  # weight of log p(character | prompt) - log p(character | plain)
    boost_cap: float = 3.0  # on that difference, lest a rare character win by it alone
    noise: float = 0.7  # scale of the Gumbel noise that makes each answer a new one


@dataclass(frozen=True)
class Candidate:
    """Scores are means over the characters written, in nats."""

    lines: list[str]
    prompt: Prompt
    fluency: float  # log p(text | prompt)
    relevance: float  # less log p(text | plain), capped at each character
    worst: float  # log p of the least likely character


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
        self._texts = [template.opening] * rows
        self._scores = torch.full((rows,), _DEAD, device=engine.device)
        self._scores[:: effort.width] = 0
        self._trail = torch.zeros(rows, 0, 2, device=engine.device)  # fluency and relevance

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
        gains, characters = gains.topk(effort.width * _SPARES)
        noise = -torch.empty(gains.shape).exponential_(generator=generator).log().to(gains.device)
        totals = self._scores[:, None] + gains + effort.noise * noise
        ranked, order = totals.view(len(self._prompts), -1).topk(effort.width * _SPARES)
        first_rows = effort.width * torch.arange(len(order), device=order.device)[:, None]
        parents = first_rows + order // gains.shape[1]
        offered = characters.view(len(order), -1).gather(1, order)
        kept = [
            row
            for beam, choices in enumerate(zip(*(t.tolist() for t in (parents, offered, ranked))))
            for row in self._keep(beam, *choices)
        ]
        parent_list, character_list, score_list, self._texts = map(list, zip(*kept, strict=True))
        parent, character = self._written.new_tensor([parent_list, character_list])
        self._scores = self._scores.new_tensor(score_list)
        self._written = torch.cat([self._written[parent], character[:, None]], dim=1)
        marks = torch.stack([told[parent, character], boost[parent, character]], dim=1)
        self._trail = torch.cat([self._trail[parent], marks[:, None]], dim=1)
        return parent

    def _keep(
        self, beam: int, parents: list[int], characters: list[int], scores: list[float]
    ) -> list[tuple[int, int, float, str]]:
        """Choose a beam's next rows; a parent's best child stays in its row, which saves copying."""
        index, width = self._written.shape[1], self._effort.width
        places = self._template.places
        start = next((i for i in range(index, 0, -1) if places[i - 1].left_in_clause == 1), 0)
        chosen = []
        for parent, character, score in zip(parents, characters, scores, strict=True):
            if score < _DEAD / 2 or len(chosen) == width:
                break
            added = self._template.fixed.get(index) or self._engine.vocabulary.decode([character])
            text = self._texts[parent] + added
            if self._admits(text[start:], places[index].left_in_clause == 1):
                chosen.append((parent, character, score, text))
        staying = {child[0]: child for child in reversed(chosen)}
        moving = [child for child in chosen if staying[child[0]] is not child]
        return [
            staying.get(row) or (moving.pop() if moving else (row, 0, _DEAD, ""))
            for row in range(beam * width, (beam + 1) * width)
        ]

    def _candidates(self) -> list[Candidate]:
        means, worst = self._trail.mean(1).tolist(), self._trail[..., 0].amin(1).tolist()
        return [
            Candidate(
                self._template.lines(text),
                self._prompts[row // self._effort.width],
                *means[row],
                worst=worst[row],
            )
            for row, text in enumerate(self._texts)
            if text
        ]
