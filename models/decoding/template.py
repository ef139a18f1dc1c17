"""The form of one piece, slot by slot: what is fixed, what mirrors, and which tones may stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from random import Random

from models.network import layout
from models.network.layout import PAUSE, Slot
from models.prosody import Plan, tones_of

_PLAINEST_SHAPE_ODDS = 7  # against each other shape of a line, such as the 特拗
_DRAWS = 24


@dataclass(frozen=True)
class Metre:
    """One way through a template: a tone (P, Z or x) for each slot, and the slots that rhyme."""

    tones: str
    rhymes: tuple[int, ...]


@dataclass(frozen=True)
class Template:
    """Slots are counted through the whole piece, without punctuation.

    `plans` cover the last lines: a line that the user gave has none.
    """

    shape: tuple[tuple[int, ...], ...]
    plans: Sequence[Plan]
    book: str
    fixed: Mapping[int, str] = field(default_factory=dict)  # the user's own characters
    mirrors: Mapping[int, int] = field(default_factory=dict)  # slot → the earlier one it repeats
    parallel: frozenset[int] = frozenset()  # lines that face the line above

    @cached_property
    def places(self) -> list[Slot]:
        return layout.slots(self.shape)

    @cached_property
    def opening(self) -> str:
        """The fixed characters that come before the first free slot."""
        free = next(index for index in range(len(self.places)) if index not in self.fixed)
        return "".join(self.fixed[index] for index in range(free))

    def lines(self, text: str) -> list[str]:
        """Cut the characters of a whole piece into lines, with pauses between clauses."""
        ends = list(accumulate(size for clauses in self.shape for size in clauses))
        pieces = (text[start:end] for start, end in zip([0, *ends], ends, strict=False))
        return [PAUSE.join(next(pieces) for _ in clauses) for clauses in self.shape]

    def draw_metre(self, random: Random) -> Metre:
        """Draw a metre that suits the fixed characters, or else the one that they break least."""
        draws = [self._draw(random) for _ in range(_DRAWS if self.fixed else 1)]
        metre = min(draws, key=self._clashes)
        tones = list(metre.tones)
        for slot, earlier in self.mirrors.items():
            if tones[earlier] == "x":
                tones[earlier] = tones[slot]
        for slot in (*self.fixed, *self.mirrors):
            tones[slot] = "x"
        return Metre("".join(tones), metre.rhymes)

    def _draw(self, random: Random) -> Metre:
        plan = random.choices(self.plans, [plan.weight for plan in self.plans])[0]
        tones = "".join(
            random.choices(shapes, [_PLAINEST_SHAPE_ODDS] + [1] * (len(shapes) - 1))[0]
            for line in plan.lines
            for shapes in line
        )
        length = sum(self.shape[0])
        rhymes = tuple((line + 1) * length - 1 for line in plan.rhymes)
        return Metre(tones.rjust(len(self.places), "x"), rhymes)

    def _clashes(self, metre: Metre) -> int:
        pairs = [(metre.tones[slot], tone) for slot, tone in self._fixed_tones.items()]
        pairs += [(metre.tones[slot], metre.tones[other]) for slot, other in self.mirrors.items()]
        return sum({first, second} == {"P", "Z"} for first, second in pairs)

    @cached_property
    def _fixed_tones(self) -> dict[int, str]:
        return {slot: tones_of(character, self.book) for slot, character in self.fixed.items()}
