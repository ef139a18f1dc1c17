"""What readers prefer beyond what the network finds likely: the topic's words, and no filler."""

import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

from models.decoding.phrases import parallelism, support
from models.request import Request
from models.understanding import Theme
from models.understanding.bans import seasons_clash

DATA = Path(__file__).parent / "data"
MANNERS = DATA / "manners.toml"
_TABLE = tomllib.loads((DATA / "taste.toml").read_text(encoding="utf-8"))


@cache
def manner_words(poet: str) -> tuple[str, ...]:
    """Give the words that mark a poet, most telling first."""
    return tuple(tomllib.loads(MANNERS.read_text(encoding="utf-8")).get(poet, "").split())


class Taste:
    """Bonuses in nats: for `characters`, for the `phrase` that ends a clause, for the `whole`."""

    def __init__(self, request: Request, theme: Theme | None) -> None:
        weights = _TABLE["poem" if request.form else "couplet"]
        lists = _TABLE["lists"]
        self._tradition: float = weights["tradition"]
        self._facing: float = weights["facing"]
        self._clash: float = weights["clash"]
        self._pairs: dict[str, float] = dict.fromkeys(lists["habits"].split(), weights["habit"])
        groups = {"padding": lists["padding"], "manner": "".join(manner_words(request.poet))}
        if theme:
            groups["theme"] = "".join(theme.images + theme.subjects)
            self._pairs |= dict.fromkeys(theme.images + theme.subjects, weights["image"])
            if theme.mood not in lists["addressing_moods"]:
                groups["address"] = lists["address"]
        self.characters: dict[str, float] = defaultdict(float)
        for name, characters in groups.items():
            for character in set(characters):
                self.characters[character] += weights[name]

    def phrase(self, clause: str, complete: bool) -> float:
        return self._tradition * support(clause, complete) + self._pairs.get(clause[-2:], 0.0)

    def facing(self, clause: str, above: str) -> float:
        return self._facing * parallelism(clause, above)

    def whole(self, text: str) -> float:
        return self._clash * seasons_clash(text)
