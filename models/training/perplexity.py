"""Perplexity per character, given only the form: no topic, outline, mask or punctuation."""

import math
from collections import defaultdict
from collections.abc import Iterable

import torch
from torch.nn import functional

from models.network import layout
from models.network.transformer import Transformer, visibility
from models.network.vocabulary import NOTHING, Vocabulary
from models.training.batches import pack, scored
from models.training.examples import Example

LOWER_LINE = "下联"


def benchmark_sets(
    examples: Iterable[Example], limit: int | None = None
) -> dict[str, list[Example]]:
    """Pick out the 七绝, the 五绝 and the seven-character couplets; the project's own apart."""
    sets: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        name = LOWER_LINE if layout.shape_of(example.lines) == ((7,), (7,)) else example.form
        if name in ("七绝", "五绝", LOWER_LINE):
            sets["own " * (example.quality == "exemplary") + name].append(example)
    step = {name: max(1, len(found) // limit) if limit else 1 for name, found in sets.items()}
    return {name: sets[name][:: step[name]] for name in sorted(sets)}


def _prompt(example: Example) -> layout.Prompt:
    """The project's own examples are scored as they are asked for, to show overfitting."""
    if example.quality != "exemplary":
        return layout.Prompt(example.form)
    return layout.Prompt(example.form, tuple(example.topics[0]), quality=example.quality)


@torch.no_grad()
def perplexity(model: Transformer, vocabulary: Vocabulary, examples: list[Example]) -> float:
    """Score pieces of one shape; of a couplet, only the lower line, given the upper."""
    total, count = 0.0, 0
    for start in range(0, len(examples), 64):
        chunk = examples[start : start + 64]
        encoded = [[layout.encode(_prompt(e), e.lines, vocabulary)] for e in chunk]
        batch = pack(encoded, max(len(group[0][1]) for group in encoded)).to(model.gain.device)
        if chunk[0].form == "对联":
            batch.targets[scored(batch).cumsum(1) <= len(chunk[0].lines[0])] = NOTHING
        logits = model.head(model(batch.rows, visibility(batch.pieces))[scored(batch)])
        total += functional.cross_entropy(
            logits, batch.targets[scored(batch)], reduction="sum"
        ).item()
        count += len(logits)
    return math.exp(total / count)
