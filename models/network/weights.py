"""The writer on disk: one safetensors file, its matrices as int8 with a scale a row."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from models.network.transformer import Config, Transformer
from models.network.vocabulary import Vocabulary

SHIPPED = Path(__file__).parent / "data" / "writer.safetensors"
_SCALE = ":scale"


@dataclass
class Weights:
    """`history` is what training needs to carry on: characters seen, minutes, pool cursors."""

    model: Transformer
    vocabulary: Vocabulary
    history: dict[str, Any]
    version: str = ""


def save(weights: Weights, path: Path, *, quantise: bool = True) -> None:
    tensors = {}
    for name, value in weights.model.state_dict().items():
        tensors[name] = tensor = value.cpu().contiguous()
        if quantise and tensor.ndim == 2:
            scale = tensor.abs().amax(1, keepdim=True).clamp_min(1e-12) / 127
            tensors[name], tensors[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
    digest = hashlib.sha256(b"".join(tensor.numpy().tobytes() for tensor in tensors.values()))
    metadata = {
        "config": json.dumps(asdict(weights.model.config)),
        "vocabulary": weights.vocabulary.characters,
        "history": json.dumps(weights.history),
        "version": digest.hexdigest()[:12],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, metadata)
    partial.replace(path)


def load(path: Path = SHIPPED) -> Weights:
    with safe_open(path, "pt") as file:
        metadata, names = file.metadata(), file.keys()
        tensors = {name: file.get_tensor(name) for name in names}
    for name in names:
        if name.endswith(_SCALE):
            matrix = name.removesuffix(_SCALE)
            tensors[matrix] = tensors[matrix] * tensors.pop(name)
    model = Transformer(Config(**json.loads(metadata["config"])))
    model.load_state_dict(tensors)
    vocabulary = Vocabulary(metadata["vocabulary"])
    return Weights(model, vocabulary, json.loads(metadata["history"]), metadata["version"])
