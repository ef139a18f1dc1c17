"""One leg of training, bounded by time, that resumes where the last one stopped."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import chain, filterfalse
from pathlib import Path
from time import monotonic

import torch
from torch import Tensor
from torch.nn import functional

from models.network import int8, weights
from models.network.transformer import Config, Transformer, visibility
from models.network.vocabulary import Vocabulary
from models.network.weights import Weights
from models.training.batches import Batch, Stream, scored
from models.training.embeddings import initialise
from models.training.examples import is_development, read_examples
from models.training.int8 import train_in_int8
from models.training.optimizer import Optimizers
from models.training.own import own_examples
from models.training.perplexity import benchmark_sets, perplexity
from models.training.words import read_words

MIXES = tomllib.loads((files(__package__) / "data/mixes.toml").read_text(encoding="utf-8"))
_WARM_UP_STEPS = 20
_CHECKPOINT_SECONDS = 300
_COMMON_CHARACTERS, _RARE_STANDS_FOR = 2048, 8
_CPU_ROWS = 24  # larger passes leave the processor's cache


@dataclass(frozen=True)
class Leg:
    """The rate runs linearly from `rates[0]` to `rates[1]`, as shares of the peak."""

    corpus: Path
    checkpoint: Path
    minutes: float
    rates: tuple[float, float] = (1.0, 0.0)
    mix: str = "broad"
    start: Path | None = weights.SHIPPED  # where there is no checkpoint yet; None starts afresh
    layers: int = 4
    width: int = 384
    rows: int = 48
    device: str = "cpu"
    compiled: bool = True


@dataclass(frozen=True)
class Report:
    seconds: float
    characters: int
    loss: float
    perplexities: dict[str, float]  # on the development split, at each checkpoint


def _starting_weights(leg: Leg) -> Weights:
    source = leg.checkpoint if leg.checkpoint.exists() else leg.start
    if source is None:
        vocabulary = Vocabulary((leg.corpus / "vocabulary.txt").read_text(encoding="utf-8"))
        model = Transformer(Config(len(vocabulary), leg.layers, leg.width))
        initialise(model, read_examples(leg.corpus / "training.jsonl"), vocabulary)
        return Weights(model, vocabulary, {"characters": 0, "minutes": 0.0, "cursors": {}})
    loaded = weights.load(source)
    if leg.layers > loaded.model.config.layers:
        grown = Transformer(replace(loaded.model.config, layers=leg.layers))
        grown.load_state_dict(loaded.model.state_dict(), strict=False)
        loaded.model = grown
    return loaded


def _has_bf16(device: torch.device) -> bool:
    return device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _fastest(model: Transformer) -> Callable[[Tensor, Tensor], Tensor]:
    """Rounding to int8 pays only once it is compiled."""
    if not _has_bf16(model.gain.device) and int8.available(model.gain.device):
        train_in_int8(model)
    return torch.compile(model.transform)


def _sampled_loss(model: Transformer, states: Tensor, targets: Tensor) -> Tensor:
    """Sum the cross-entropy, letting a sample of the rare characters stand for them all.

    The vocabulary is in order of use, and the rare two thirds hold a twentieth of the mass.
    """
    draws = torch.rand(model.config.vocabulary, device=targets.device)
    counts = torch.where(draws < 1 / _RARE_STANDS_FOR, _RARE_STANDS_FOR, 0.0)
    counts[:_COMMON_CHARACTERS] = counts[targets] = 1
    kept = counts.nonzero()[:, 0]
    bias = model.head.bias[kept] + counts[kept].log()
    logits = functional.linear(states, model.head.weight[kept], bias).float()
    return functional.cross_entropy(logits, torch.searchsorted(kept, targets), reduction="sum")


def _accumulate(
    model: Transformer, transform: Callable[[Tensor, Tensor], Tensor], batches: list[Batch]
) -> tuple[float, int]:
    """Add up the gradient of the mean loss; give that loss and the characters scored."""
    device = model.gain.device
    count = sum(int(scored(batch).sum()) for batch in batches)
    total = 0.0
    for batch in (batch.to(device) for batch in batches):
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_bf16(device)):
            states = transform(model.embed(batch.rows), visibility(batch.pieces))
            loss = _sampled_loss(model, states[scored(batch)], batch.targets[scored(batch)])
        (loss / count).backward()  # type: ignore[no-untyped-call]
        total += loss.item()
    return total / count, count


def train(leg: Leg) -> Iterator[Report]:
    """Train, reporting after each step, and write the checkpoint every five minutes."""
    current = _starting_weights(leg)
    model, history = current.model.to(leg.device), current.history
    optimizers = Optimizers(model)
    own = own_examples()
    examples = chain(read_examples(leg.corpus / "training.jsonl"), filterfalse(is_development, own))
    words = read_words(leg.corpus / "words.tsv")
    stream = Stream(examples, words, current.vocabulary, MIXES[leg.mix], history["cursors"])
    held_out = chain(read_examples(leg.corpus / "development.jsonl"), filter(is_development, own))
    development = benchmark_sets(held_out, limit=250)
    transform = _fastest(model) if leg.compiled else model.transform
    rows = min(leg.rows, _CPU_ROWS) if leg.device == "cpu" else leg.rows
    started = saved = monotonic()
    step, progress = 0, 0.0
    while progress < 1:
        step += 1
        batches = [stream.batch(rows) for _ in range(leg.rows // rows)]
        loss, count = _accumulate(model, transform, batches)
        rate = leg.rates[0] + (leg.rates[1] - leg.rates[0]) * progress
        optimizers.step(rate * min(1.0, step / _WARM_UP_STEPS))
        history["characters"] += count
        now = monotonic()
        progress = (now - started) / (60 * leg.minutes)
        scores = {}
        if progress >= 1 or now - saved > _CHECKPOINT_SECONDS:
            history["minutes"] += (now - saved) / 60
            saved = now
            weights.save(current, leg.checkpoint, quantise=False)
            scores = {k: perplexity(model, current.vocabulary, v) for k, v in development.items()}
        yield Report(now - started, history["characters"], loss, scores)
