"""Measure weights on the evaluation files, and ship them when they beat the shipped ones."""

import json
import math
from pathlib import Path

from models.network import weights
from models.training.examples import Example, read_examples
from models.training.own import poem_form
from models.training.perplexity import benchmark_sets, perplexity
from models.training.sources import read_lines


def held_out(corpus: Path) -> list[Example]:
    """Read the quatrains of eval/ccpc-valid and the pairs of eval/couplets-valid."""
    rows = read_lines(corpus / "eval" / "ccpc-valid.jsonl.xz")
    poems = [json.loads(row)["content"].split("|") for row in rows]
    pairs = [row.split("\t") for row in read_lines(corpus / "eval" / "couplets-valid.tsv")]
    if not poems and not pairs:
        raise FileNotFoundError(
            f"no ccpc-valid.jsonl.xz or couplets-valid.tsv in {corpus / 'eval'}"
        )
    return [
        *(Example("", poem_form(lines) or "", lines) for lines in poems),
        *(Example("", "对联", pair) for pair in pairs if all(map(str.isalpha, pair))),
    ]


def perplexities(path: Path, examples: list[Example]) -> dict[str, float]:
    loaded = weights.load(path)
    sets = benchmark_sets(examples)
    return {
        name: perplexity(loaded.model, loaded.vocabulary, found) for name, found in sets.items()
    }


def ship_if_better(checkpoint: Path, prepared: Path, target: Path = weights.SHIPPED) -> bool:
    """Quantise the checkpoint over `target`, if it has the lower development perplexity."""
    development = list(read_examples(prepared / "development.jsonl"))

    def loss(path: Path) -> float:
        return sum(map(math.log, perplexities(path, development).values()))

    better = not target.exists() or loss(checkpoint) < loss(target)
    if better:
        weights.save(weights.load(checkpoint), target)
    return better
