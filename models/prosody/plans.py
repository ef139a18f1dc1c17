"""The tone plans that the writer follows. They are cut from the checker's own tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, product

from models.prosody.shapes import OPPOSITE, SCHEMES, facing, writer_templates

Templates = tuple[str, ...]

FORMS = {"五绝": (4, 5), "七绝": (4, 7), "五律": (8, 5), "七律": (8, 7)}
MOST_PLANS = 64
_OPENINGS = {
    5: {"A": 0.60, "C": 0.24, "D": 0.13, "B": 0.03},
    7: {"B": 0.45, "D": 0.39, "C": 0.09, "A": 0.07},
}
_SHAPES: dict[int, list[tuple[int, ...]]] = {
    8: [(4, 4)],
    9: [(4, 5), (5, 4)],
    10: [(5, 5), (4, 6)],
    11: [(4, 7)],
    12: [(5, 7), (7, 5)],
    13: [(6, 7), (4, 4, 5)],
}
_UNITS = range(4, 8)


@dataclass(frozen=True)
class Plan:
    """Per line and per clause, the tone strings over P, Z and x of which any one will do."""

    lines: tuple[tuple[Templates, ...], ...]
    rhymes: tuple[int, ...] = ()  # the indexes of the lines that rhyme
    weight: float = 1.0  # how usual it is; a list of plans sums to 1


@cache
def poem_plans(form: str) -> list[Plan]:
    """The four openings of 五绝, 七绝, 五律 or 七律."""
    count, size = FORMS[form]
    return [
        Plan(
            tuple((writer_templates(kind, size),) for kind in scheme[:count]),
            tuple(index for index, kind in enumerate(scheme[:count]) if kind in "BD"),
            _OPENINGS[size][scheme[0]],
        )
        for scheme in SCHEMES
    ]


def hoof_endings(count: int) -> str:
    """马蹄韵: the last tone of each of the 上联's clauses."""
    return "".join("ZPPZ"[index % 4] for index in reversed(range(count)))


def _cuts(size: int) -> list[tuple[int, ...]]:
    """The ways to cut a clause into the fewest units; a short clause is its own unit."""
    count = -(-size // _UNITS[-1])
    return [cut for cut in product(_UNITS, repeat=count) if sum(cut) == size] or [(size,)]


def _unit_options(size: int, ending: str) -> Iterator[tuple[Templates, Templates]]:
    for upper, lower in facing(size, ending):
        if (above := writer_templates(upper, size)) and (below := writer_templates(lower, size)):
            yield above, below


def _joined(units: tuple[Templates, ...]) -> Templates:
    return tuple(map("".join, product(*units)))


@cache
def clause_options(size: int, ending: str) -> list[tuple[Templates, Templates]]:
    """The templates of an upper clause that ends in `ending`, each with those that face them."""
    options = []
    for cut in _cuts(size):
        endings = hoof_endings(len(cut))
        endings = endings if ending == "Z" else endings.translate(OPPOSITE)
        for units in product(*map(_unit_options, cut, endings)):
            above, below = zip(*units, strict=True)
            options.append((_joined(above), _joined(below)))
    return options


def couplet_plans(clauses: tuple[int, ...]) -> list[Plan]:
    """Plans for the 上联 and the 下联, given the length of each clause; at most `MOST_PLANS`."""
    options = map(clause_options, clauses, hoof_endings(len(clauses)))
    choices = list(islice(product(*options), MOST_PLANS))
    return [Plan(tuple(zip(*choice, strict=True)), (), 1 / len(choices)) for choice in choices]


def couplet_shapes(length: int) -> list[tuple[int, ...]]:
    """The usual clause lengths of a line of 4 to 13 characters, the commonest first."""
    return _SHAPES.get(length, [(length,)])
