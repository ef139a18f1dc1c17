"""A decoder-only Transformer over the rows of `layout`."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.network.layout import CONTEXT, FEATURES

HEAD_SIZE = 64


@dataclass(frozen=True)
class Config:
    vocabulary: int
    layers: int
    width: int


class Cache:
    """Keys and values of the positions seen, each (layers, rows, heads, capacity, HEAD_SIZE)."""

    def __init__(self, keys: Tensor, values: Tensor, length: int = 0) -> None:
        self.keys, self.values, self.length = keys, values, length

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        end = self.length + keys.shape[2]
        self.keys[layer, :, :, self.length : end] = keys
        self.values[layer, :, :, self.length : end] = values
        return self.keys[layer, :, :, :end], self.values[layer, :, :, :end]

    def select(self, rows: Tensor) -> "Cache":
        """Give a cache whose row i continues this one's row `rows[i]`."""
        return Cache(self.keys[:, rows], self.values[:, rows], self.length)

    def reorder(self, parents: Tensor) -> None:
        """Do as `select` in place, copying only the rows that change."""
        moved = (parents != torch.arange(len(parents), device=parents.device)).nonzero()[:, 0]
        for store in (self.keys, self.values):
            store[:, moved, :, : self.length] = store[:, parents[moved], :, : self.length]


def _norm(x: Tensor) -> Tensor:
    return functional.rms_norm(x, x.shape[-1:], eps=1e-6)


class Block(nn.Module):
    """Attention and a squared-ReLU layer. A new block is the identity, so a model can grow."""

    def __init__(self, width: int, index: int) -> None:
        super().__init__()
        self.index = index
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)
        self.up = nn.Linear(width, 4 * width, bias=False)
        self.down = nn.Linear(4 * width, width, bias=False)
        self.keep = nn.Parameter(torch.ones(1))
        self.recall = nn.Parameter(torch.zeros(1))  # how much of the input embedding to add back
        self.first_values = nn.Parameter(torch.full((1,), 0.5))
        self.sharpness = nn.Parameter(torch.full((width // HEAD_SIZE, 1, 1), 1.5))
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.down.weight)

    def forward(
        self, x: Tensor, source: Tensor, first: Tensor | None, bias: Tensor, cache: Cache | None
    ) -> tuple[Tensor, Tensor]:
        """Map x (rows, time, width) onward; also give the first block's attention values."""
        x = self.keep * x + self.recall * source
        q, k, v = self.qkv(_norm(x)).unflatten(-1, (3, -1, HEAD_SIZE)).permute(2, 0, 3, 1, 4)
        first = v if first is None else first
        q, k = _norm(q) * (self.sharpness * HEAD_SIZE**-0.5), _norm(k)
        v = v + self.first_values * first
        if cache is not None:
            k, v = cache.extend(self.index, k, v)
        # Plain products: the fused kernel's backward pass is slower on a CPU at these lengths.
        mixed = (q @ k.mT + bias).softmax(-1) @ v
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.down(self.up(_norm(x)).relu().square()), first


class Transformer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.characters = nn.Parameter(torch.zeros(config.vocabulary, config.width))
        self.features = nn.Parameter(0.15 * torch.randn(FEATURES, config.width))
        self.context = nn.Linear(CONTEXT * config.width, config.width, bias=False)
        self.blocks = nn.ModuleList(Block(config.width, i) for i in range(config.layers))
        self.gain = nn.Parameter(torch.ones(config.width))
        self.head = nn.Linear(config.width, config.vocabulary)

    def embed(self, rows: Tensor) -> Tensor:
        """Map rows (rows, time, layout.WIDTH) to (rows, time, width)."""
        context = functional.embedding(rows[..., :CONTEXT], self.characters).flatten(-2)
        places = functional.embedding_bag(
            rows[..., CONTEXT:].flatten(0, 1), self.features, mode="sum"
        )
        return _norm(self.context(context) + places.view(*rows.shape[:2], -1))

    def transform(self, source: Tensor, visible: Tensor, cache: Cache | None = None) -> Tensor:
        """Give the states that `head` reads. `visible` is (rows, time, cached + time)."""
        bias = torch.where(visible, 0.0, -1e4).to(source.dtype)[:, None]
        x, first = source, None
        for block in self.blocks:
            x, first = block(x, source, first, bias, cache)
        if cache is not None:
            cache.length += source.shape[1]
        return _norm(x) * self.gain

    def forward(self, rows: Tensor, visible: Tensor, cache: Cache | None = None) -> Tensor:
        return self.transform(self.embed(rows), visible, cache)

    def new_cache(self, rows: int, capacity: int) -> Cache:
        shape = (self.config.layers, rows, self.config.width // HEAD_SIZE, capacity, HEAD_SIZE)
        return Cache(self.gain.new_empty(shape), self.gain.new_empty(shape))


def visibility(pieces: Tensor) -> Tensor:
    """From each position's piece number (rows, time), let it see its own piece up to itself."""
    return (pieces[:, :, None] == pieces[:, None, :]).tril()
