"""Train with int8 matrix products, which are twice as fast on an x86 processor without bf16.

Weights, gradients and sums stay float32; only the factors of each product are rounded.
"""

from typing import Any

import torch
from torch import Tensor, nn

from models.network import int8
from models.network.transformer import Transformer


@torch.library.custom_op("shilian::int8_product", mutates_args=())
def _integer_product(left: Tensor, right: Tensor, scales: Tensor) -> Tensor:
    return int8.multiply(left, int8.pack(right), scales)


@_integer_product.register_fake
def _(left: Tensor, right: Tensor, scales: Tensor) -> Tensor:
    return scales.new_empty(len(left), len(right))


def product(left: Tensor, right: Tensor) -> Tensor:
    """Approximate `left @ right.T`, with a scale for each row of either."""
    (coarse, steps), (fine, scales) = int8.round_left(left), int8.round_right(right)
    return _integer_product(coarse, fine, scales) * steps  # type: ignore[no-any-return]


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor) -> Tensor:
        ctx.save_for_backward(x, weight)
        return product(x, weight)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        x, weight = ctx.saved_tensors
        return product(gradient, weight.T), product(gradient.T, x.T)


class _Layer(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = weight

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = _Linear.apply(x.flatten(0, -2), self.weight)  # type: ignore[no-untyped-call]
        return y.view(*x.shape[:-1], -1)


def train_in_int8(model: Transformer) -> None:
    """Make the blocks multiply in int8. The parameters and their names stay."""
    for block in model.blocks:
        for name, layer in list(block.named_children()):
            setattr(block, name, _Layer(layer.get_parameter("weight")))
