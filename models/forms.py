"""From a request to the template that the search fills, and back to the lines that are shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from models import prosody, script
from models.decoding.template import Template
from models.network.layout import PAUSE, shape_of
from models.prosody.plans import FORMS
from models.request import Request


@dataclass(frozen=True)
class Form:
    name: str  # one of layout.FORMS
    template: Template
    own: dict[int, str]  # slot → the user's character, in the user's script
    banner: str = ""  # a name that the 横批 carries

    def in_order(self, lines: Sequence[str]) -> list[str]:
        """Put the 上联 first, where it was written second."""
        return list(reversed(lines) if self.name == "倒联" else lines)

    def spelt(self, lines: Sequence[str], traditional: bool) -> list[str]:
        """Give written lines in the user's script, with the user's characters as typed."""
        text = "\n".join(lines)
        places = [index for index, character in enumerate(text) if character not in PAUSE + "\n"]
        keep = {places[slot]: character for slot, character in self.own.items()}
        if traditional:
            text = script.traditional(text, keep)
        spelt = [keep.get(index, character) for index, character in enumerate(text)]
        for slot, earlier in self.template.mirrors.items():
            spelt[places[slot]] = spelt[places[earlier]]
        return self.in_order("".join(spelt).split("\n"))

    def check(self, lines: Sequence[str]) -> prosody.Verdict:
        """Judge lines that are in reading order."""
        if self.name in FORMS:
            return prosody.check_poem(list(lines), self.template.book)
        return prosody.check_couplet(lines[0], lines[1], self.template.book)


def form_for(request: Request, random: Random) -> Form:
    if request.kind == "match":
        return _match(request)
    return _couplet(request, random) if request.kind == "couplet" else _poem(request)


def _fixed(slots: Sequence[int], typed: str) -> tuple[dict[int, str], dict[int, str]]:
    """Place the user's characters, for the writer and as typed."""
    return dict(zip(slots, script.simplified(typed), strict=False)), dict(
        zip(slots, typed, strict=False)
    )


def _poem(request: Request) -> Form:
    count, length = FORMS[request.form]
    fixed, own = _fixed(range(0, count * length, length), request.given)
    parallel = frozenset((3, 5) if count == 8 else ())
    plans = prosody.poem_plans(request.form)
    template = Template(((length,),) * count, plans, request.book, fixed, parallel=parallel)
    return Form(request.form, template, own)


def _couplet(request: Request, random: Random) -> Form:
    """A name of two different characters heads the lines; any other is the 横批."""
    clauses = random.choice(prosody.couplet_shapes(request.length))
    heads = request.name if len(set(request.name)) == len(request.name) == 2 else ""
    fixed, own = _fixed((0, request.length), heads)
    plans = prosody.couplet_plans(clauses)
    template = Template((clauses, clauses), plans, request.book, fixed, parallel=frozenset([1]))
    return Form("对联", template, own, banner="" if heads else request.name)


def _match(request: Request) -> Form:
    given = request.given.replace(PAUSE, "")
    size = len(given)
    fixed, own = _fixed(range(size), given)
    mirrors = {size + i: size + given.index(c) for i, c in enumerate(given) if given.index(c) < i}
    is_upper, plans = prosody.facing_plans(request.given, request.book)
    template = Template(
        shape_of([request.given] * 2), plans, request.book, fixed, mirrors, frozenset([1])
    )
    return Form("对联" if is_upper else "倒联", template, own)
