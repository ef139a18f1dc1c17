"""Choose a couplet's 横批: the stock phrase of its occasion that best follows these two lines."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

import torch

from models.decoding.engine import Engine
from models.decoding.search import Candidate
from models.network import layout
from models.network.layout import PAUSE

SHIPPED = Path(__file__).parent / "data" / "banners.tsv"
GENERAL = "通用"
LENGTH = 4
_SHORTLIST = 24
_REUSE_COST = 2.0  # nats for each character that the couplet has too


def save(banners: Mapping[str, Sequence[str]], path: Path) -> None:
    rows = (f"{occasion}\t{' '.join(phrases)}\n" for occasion, phrases in banners.items())
    path.write_text("".join(rows), encoding="utf-8")


@cache
def _stock() -> dict[str, list[str]]:
    rows = (line.split("\t") for line in SHIPPED.read_text(encoding="utf-8").splitlines())
    return {occasion: phrases.split() for occasion, phrases in rows}


def choose_banner(
    engine: Engine, couplet: Candidate, occasion: str, usable: Callable[[str], bool]
) -> str:
    stock, prompt, lines = _stock(), couplet.prompt, couplet.lines
    phrases = list(filter(usable, stock.get(occasion, ()))) or list(filter(usable, stock[GENERAL]))
    verse = "".join(lines).replace(PAUSE, "")
    prefix = engine.vocabulary.encode(verse)
    rows = min(_SHORTLIST, len(phrases))
    cursor = engine.open([prompt], layout.slots(layout.shape_of(lines), LENGTH), prefix, rows)
    ids = torch.tensor(
        [prefix + engine.vocabulary.encode(p) for p in phrases], device=engine.device
    )
    reuse = ids.new_tensor([sum(character in verse for character in p) for p in phrases])
    opening = cursor.logits[0].log_softmax(-1)[ids[:, len(prefix)]] - _REUSE_COST * reuse
    scores, shortlist = opening.topk(rows)
    ids = ids[shortlist]
    for index in range(len(prefix) + 1, len(prefix) + LENGTH):
        cursor.advance(torch.arange(rows, device=engine.device), ids[:, :index])
        scores += cursor.logits.log_softmax(-1).gather(1, ids[:, index, None])[:, 0]
    return phrases[int(shortlist[scores.argmax()])]
