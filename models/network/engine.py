"""The Transformer as a decoding engine, with a key-value cache."""

from collections.abc import Sequence

import torch
from torch import Tensor

from models.network import int8, layout
from models.network.layout import Prompt, Row, Slot
from models.network.transformer import Transformer, visibility
from models.network.vocabulary import NOTHING, Vocabulary
from models.network.weights import Weights


def resolve_device(name: str) -> torch.device:
    return torch.device(
        ("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name
    )


def _left_padded(sequences: list[list[Row]], device: torch.device) -> tuple[Tensor, Tensor]:
    """Stack sequences so that they end together; also say which positions are real."""
    longest = max(map(len, sequences))
    blank = [NOTHING] * layout.WIDTH
    rows = [[blank] * (longest - len(sequence)) + sequence for sequence in sequences]
    real = [[False] * (longest - len(sequence)) + [True] * len(sequence) for sequence in sequences]
    return torch.tensor(rows, device=device), torch.tensor(real, device=device)


class TransformerCursor:
    def __init__(
        self,
        model: Transformer,
        vocabulary: Vocabulary,
        prompts: Sequence[Prompt],
        places: Sequence[Slot],
        prefix: list[int],
        copies: int,
    ) -> None:
        """Read each distinct prompt once, and hand its cache to all the rows that share it."""
        self._model, self._places = model, places
        device = model.gain.device
        distinct = list(dict.fromkeys(prompts))
        owners = torch.tensor([distinct.index(prompt) for prompt in prompts], device=device)
        owners = owners.repeat_interleave(copies)
        opening = places[: len(prefix) + 1]
        rows, real = _left_padded(
            [
                layout.prompt_rows(p, vocabulary) + layout.verse_rows(p, opening, prefix)
                for p in distinct
            ],
            device,
        )
        to_come = len(places) - len(opening)
        cache = model.new_cache(len(distinct), rows.shape[1] + to_come)
        self.logits = model.head(model(rows, visibility(real), cache)[:, -1])[owners]
        self._cache = cache.select(owners)
        self._visible = torch.nn.functional.pad(real, (0, to_come), value=True)[owners, None]
        features = [[layout.features(prompt, slot) for slot in places] for prompt in distinct]
        self._features = torch.tensor(features, device=device)[owners]

    def advance(self, parents: Tensor, written: Tensor) -> None:
        """A row's parent has the row's own prompt."""
        self._cache.reorder(parents)
        index = written.shape[1]
        nothing = torch.full_like(written[:, 0], NOTHING)
        sources = layout.context_sources(index, self._places[index])
        context = torch.stack([nothing if at is None else written[:, at] for at in sources], dim=1)
        rows = torch.cat([context, self._features[:, index]], dim=1)[:, None]
        visible = self._visible[:, :, : self._cache.length + 1]
        self.logits = self._model.head(self._model(rows, visible, self._cache)[:, 0])


class TransformerEngine:
    name = "transformer"

    def __init__(self, weights: Weights, device: torch.device, quantised: bool = True) -> None:
        self.model = weights.model.to(device).requires_grad_(False)
        if quantised and int8.available(device):
            int8.freeze(self.model)
        self.vocabulary, self.version, self.device = weights.vocabulary, weights.version, device

    def open(
        self, prompts: Sequence[Prompt], places: Sequence[Slot], prefix: list[int], copies: int
    ) -> TransformerCursor:
        return TransformerCursor(self.model, self.vocabulary, prompts, places, prefix, copies)
