"""Muon for the matrices, AdamW for the rest.

`torch.optim.Muon` orthogonalises in bfloat16, which crawls on processors without it.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from models.network.transformer import Transformer

_COEFFICIENTS = (3.4445, -4.7750, 2.0315)


def orthogonalise(matrix: Tensor) -> Tensor:
    """Push the singular values towards 1, by Newton-Schulz steps on the smaller Gram matrix."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    a, b, c = _COEFFICIENTS
    matrix = matrix / (matrix.norm() + 1e-12)
    gram = matrix @ matrix.T
    steps: list[Tensor] = []
    for _ in range(5):
        if steps:
            gram = steps[-1] @ gram @ steps[-1]
        steps.append(torch.addmm(gram, gram, gram, beta=b, alpha=c))
        steps[-1].diagonal().add_(a)
    return torch.linalg.multi_dot([*reversed(steps), matrix])  # type: ignore[no-any-return]


class Muon(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay, "momentum": 0.95})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                average = self.state[weight].setdefault("average", torch.zeros_like(weight))
                average.lerp_(weight.grad, 1 - group["momentum"])
                update = orthogonalise(weight.grad.lerp(average, group["momentum"]))
                scale = max(1.0, weight.shape[0] / weight.shape[1]) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.add_(update, alpha=-group["lr"] * scale)


class Optimizers:
    """Both optimisers as one, with a common factor on their rates."""

    def __init__(self, model: Transformer) -> None:
        blocks = [p for p in model.blocks.parameters() if p.ndim == 2]
        scalars = [p for p in model.blocks.parameters() if p.ndim != 2]
        groups = [
            {"params": [model.characters], "lr": 0.015},
            {"params": [model.features], "lr": 0.008},
            {"params": [model.head.weight], "lr": 0.0007},
            {"params": [model.head.bias, model.gain, *scalars], "lr": 0.005},
        ]
        self.parts: list[torch.optim.Optimizer] = [
            Muon([model.context.weight, *blocks], lr=0.009, weight_decay=0.06),
            torch.optim.AdamW(groups, betas=(0.9, 0.995), eps=1e-9, weight_decay=0.0, fused=True),
        ]
        self._rates = [[group["lr"] for group in part.param_groups] for part in self.parts]

    def step(self, factor: float) -> None:
        for part, rates in zip(self.parts, self._rates, strict=True):
            for group, rate in zip(part.param_groups, rates, strict=True):
                group["lr"] = rate * factor
            part.step()
            part.zero_grad()
