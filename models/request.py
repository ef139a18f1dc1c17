"""What is asked for and what comes back. Both pass through the database as JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

Kind = Literal["poem", "acrostic", "couplet", "match"]
SEED_BITS = 53  # a JSON reader that uses doubles keeps this many


class RefusalError(Exception):
    """A request that cannot be served. The message is the reply, in Chinese, naming the cause."""


class _Json:
    def to_json(self) -> dict[str, Any]:
        return asdict(self)  # type: ignore[call-overload,no-any-return]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        return cls(**fields)


@dataclass(frozen=True)
class Request(_Json):
    """A parsed request. `topic`, `given` and `name` keep the user's own characters and script."""

    kind: Kind
    topic: str = ""  # what it is about, without request words or options
    form: str = ""  # 五绝 七绝 五律 七律 for a poem or acrostic, else empty
    length: int = 7  # characters in a couplet's line, 4-13
    book: str = "平水韵"  # or 新韵
    given: str = ""  # an acrostic's heads, or the line to match with its inner punctuation
    name: str = ""  # 嵌: 2-4 characters
    poet: str = ""  # 仿, in simplified script
    mood: str = ""  # one of layout.MOODS, where the user asked for it
    traditional: bool = False
    engine: str = "transformer"
    understood: str = ""  # one short line, where the request was read out of a sentence


@dataclass(frozen=True)
class Order:
    """A request as the writer takes it. The same order gives the same piece."""

    request: Request
    seed: int
    avoid: frozenset[str] = frozenset()  # `Piece.fingerprint`s that must not come again


@dataclass
class Piece(_Json):
    """A finished piece, in the request's script. A couplet's `lines` are [上联, 下联]."""

    kind: Kind
    lines: list[str]
    form: str
    engine: str
    weights: str
    seed: int
    fingerprint: str  # of the verse alone, whatever its script
    title: str | None = None
    banner: str | None = None
    outline: list[str] = field(default_factory=list)
    alternatives: list[str] = field(default_factory=list)
    classic: str | None = None  # the primers' own answer to a matched line
    book: str = "平水韵"
    understood: str = ""
    notes: list[str] = field(default_factory=list)  # what the reader should be told
    traditional: bool = False
    timings: dict[str, float] = field(default_factory=dict)  # seconds
