"""Starting vectors for the characters, from counts over the whole corpus.

A short run sees a fraction of the corpus and meets a rare character a few times. Counting
sees all of it in seconds, so the network starts out knowing which characters behave alike.
"""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models import prosody
from models.network.layout import PAUSE
from models.network.transformer import Transformer
from models.network.vocabulary import NOTHING, RESERVED, Vocabulary
from models.training.examples import Example

_SOUND_SHARE = 0.35  # of a vector's length that speaks of tone and rhyme


def _association(first: np.ndarray, second: np.ndarray, size: int) -> Tensor:
    """Give the smoothed log ratio of seen to expected counts of pairs, (size, size)."""
    real = (first != NOTHING) & (second != NOTHING)
    pairs = np.bincount(first[real] * size + second[real], minlength=size * size)
    counts = torch.from_numpy(pairs).view(size, size).float()
    expected = counts.sum(1, keepdim=True) * counts.sum(0) / counts.sum()
    return ((counts + 0.7) / (expected + 0.7)).log()


def _sounds(vocabulary: Vocabulary, width: int) -> Tensor:
    """Give each tone and rhyme group a random direction, and each character its own mean."""
    directions: dict[str, Tensor] = {}
    vectors = torch.zeros(len(vocabulary), width)
    for index, character in enumerate(vocabulary.characters, RESERVED):
        for sound in prosody.sounds(character):
            vectors[index] += directions.setdefault(sound, torch.randn(width))
    return functional.normalize(vectors, dim=1)


def initialise(model: Transformer, examples: Iterable[Example], vocabulary: Vocabulary) -> None:
    """Set the model's character table, output layer and output bias."""
    size, width = len(vocabulary), model.config.width
    upper: list[int] = []
    lower: list[int] = []
    for example in examples:
        for first, second in zip(example.lines[::2], example.lines[1::2], strict=True):
            upper += [*vocabulary.encode(first.replace(PAUSE, "")), NOTHING]
            lower += [*vocabulary.encode(second.replace(PAUSE, "")), NOTHING]
    above, below = np.array(upper), np.array(lower)
    text = np.concatenate([above, below])
    following = _association(text[:-1], text[1:], size)
    nearby = _association(
        np.tile(text, 3), np.concatenate([np.roll(text, d) for d in (2, 3, 4)]), size
    )
    facing = _association(text, np.concatenate([below, above]), size)
    profile = torch.cat([following, following.T, facing, 0.5 * (nearby + nearby.T)], dim=1)
    profile = functional.normalize(profile, dim=1)
    left, strength, _ = torch.svd_lowrank(profile, q=min(width + 32, size), niter=3)
    meaning = functional.normalize(left[:, :width] * strength[:width] ** 0.5, dim=1)
    meaning = functional.pad(meaning, (0, width - meaning.shape[1]))
    noise = 0.01 * torch.randn(size, width)  # sets apart the reserved and the unseen
    vectors = functional.normalize(meaning + _SOUND_SHARE * _sounds(vocabulary, width) + noise)
    counts = torch.from_numpy(np.bincount(text[text != NOTHING], minlength=size)) + 0.1
    with torch.no_grad():
        model.characters.copy_(vectors * width**0.5)
        model.head.weight.copy_(vectors * 0.8)
        model.head.bias.copy_((counts / counts.sum()).log())
