"""What the search needs of a network."""

from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor

from models.network.layout import Prompt, Slot
from models.network.vocabulary import Vocabulary


class Cursor(Protocol):
    """Rows of text being written, all at the same place."""

    logits: Tensor  # (rows, vocabulary), for the next character

    def advance(self, parents: Tensor, written: Tensor) -> None:
        """Let row i continue row `parents[i]`; `written` (rows, time) is now all that it holds."""


class Engine(Protocol):
    name: str
    version: str
    vocabulary: Vocabulary
    device: torch.device

    def open(
        self, prompts: Sequence[Prompt], places: Sequence[Slot], prefix: list[int], copies: int
    ) -> Cursor:
        """Start `copies` adjacent rows for each prompt, each having written `prefix`."""
