"""Matrix products in int8, twice as fast as float32 on an x86 processor.

The right factor has a scale for each row. So has the left, but only seven bits, since AVX2 adds
pairs of products in sixteen.
"""

import torch
from torch import Tensor, nn

_ZERO = 64


def available(device: torch.device) -> bool:
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx2"))


def round_left(matrix: Tensor) -> tuple[Tensor, Tensor]:
    steps = matrix.abs().amax(1, keepdim=True) / (_ZERO - 1) + 1e-30
    return (matrix * steps.reciprocal() + (_ZERO + 0.5)).to(torch.uint8).contiguous(), steps


def round_right(matrix: Tensor) -> tuple[Tensor, Tensor]:
    scales = matrix.abs().amax(1, keepdim=True) / 127 + 1e-30
    return (matrix * scales.reciprocal()).round().to(torch.int8).contiguous(), scales[:, 0]


def pack(right: Tensor) -> Tensor:
    return torch.ops.onednn.qlinear_prepack(right, None)  # type: ignore[no-any-return]


def multiply(left: Tensor, packed: Tensor, scales: Tensor) -> Tensor:
    """Give `left @ right.T` in float32, still to be multiplied by the left factor's steps."""
    zeros = torch.zeros(1, dtype=torch.long)
    product: Tensor = torch.ops.onednn.qlinear_pointwise(
        left, 1.0, _ZERO, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
    )
    return product


class FrozenLinear(nn.Module):
    """A linear layer for inference, its weights packed once."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        right, self._scales = round_right(layer.weight.detach())
        self._packed, self._bias = pack(right), layer.bias

    def forward(self, x: Tensor) -> Tensor:
        left, steps = round_left(x.flatten(0, -2))
        y = multiply(left, self._packed, self._scales).mul_(steps)
        return (y if self._bias is None else y.add_(self._bias)).view(*x.shape[:-1], -1)


def freeze(module: nn.Module) -> None:
    """Replace every linear layer inside the module."""
    for name, child in list(module.named_children()):
        if isinstance(child, nn.Linear):
            setattr(module, name, FrozenLinear(child))
        else:
            freeze(child)
