"""The whole way from a request to a piece: theme, outline, search, screen, rank, finish."""

import time
import tomllib
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from random import Random

import torch

from models import script, understanding
from models.banners import choose_banner
from models.decoding.engine import Engine
from models.decoding.masks import Facts, Mask
from models.decoding.search import Effort, Search
from models.forms import Form, form_for
from models.gate import Gate, fingerprint
from models.network import weights
from models.network.engine import TransformerEngine, resolve_device
from models.prompts import draw_prompt, occasion_of
from models.ranking import Ranked, rank, unlike
from models.request import Order, Piece, RefusalError, Request
from models.taste import Taste
from models.understanding import Theme, interpret

_NOTES = tomllib.loads((files("models") / "data/notes.toml").read_text(encoding="utf-8"))
_FOR_A_NAME = "吉祥"  # the subject of a piece on a bare name
_ATTEMPTS = 6
_ANSWERS_TO_MATCH = 3


class Writer:
    def __init__(self, device: str = "auto", path: Path = weights.SHIPPED) -> None:
        self.engine: Engine = TransformerEngine(weights.load(path), resolve_device(device))
        self._facts: dict[str, Facts] = {}

    def warm_up(self) -> None:
        """Load now what the first requests would otherwise wait for."""
        understanding.warm_up()
        self.write(Order(Request("couplet", _FOR_A_NAME, length=4, traditional=True), seed=0))

    @torch.inference_mode()
    def write(self, order: Order, deadline: float | None = None) -> Piece:
        """Raises `TimeoutError` once `time.monotonic()` passes the deadline."""
        request, random, started = order.request, Random(order.seed), time.monotonic()
        theme = _theme(request)
        form = form_for(request, random)
        gate = Gate(order, theme.banned if theme else frozenset())
        planned = time.monotonic()
        best, *others = self._answers(request, form, theme, gate, random, deadline)
        piece = Piece(
            kind=request.kind,
            lines=form.spelt(best.candidate.lines, request.traditional),
            form=request.form or "对联",
            engine=self.engine.name,
            weights=self.engine.version,
            seed=order.seed,
            fingerprint=fingerprint(form.in_order(best.candidate.lines)),
            outline=[_spell(word, request) for word in best.candidate.prompt.keywords],
            book=request.book,
            understood=request.understood,
            notes=[_spell(note, request) for note in _notes(request, theme, best)],
            traditional=request.traditional,
        )
        if theme is None:
            side = form.in_order(["given", "written"]).index("written")
            spelt = (form.spelt(other.candidate.lines, request.traditional) for other in others)
            piece.alternatives = [lines[side] for lines in spelt]
            piece.classic = gate.classic and _spell(gate.classic, request)
        elif form.banner:
            piece.banner = form.banner
        elif request.kind == "couplet":
            banner = choose_banner(self.engine, best.candidate, occasion_of(theme), gate.usable)
            piece.banner = _spell(banner, request)
        else:
            piece.title = _spell(theme.title, request)
        piece.timings = {
            "theme": round(planned - started, 4),
            "write": round(time.monotonic() - planned, 4),
        }
        return piece

    def _answers(
        self,
        request: Request,
        form: Form,
        theme: Theme | None,
        gate: Gate,
        random: Random,
        deadline: float | None,
    ) -> list[Ranked]:
        """Search until there are enough unlike answers; once is nearly always enough."""
        wanted = _ANSWERS_TO_MATCH if request.kind == "match" else 1
        engine, template = self.engine, form.template
        effort = Effort.within_budget(template)
        if request.book not in self._facts:
            self._facts[request.book] = Facts(engine.vocabulary, request.book, engine.device)
        facts = self._facts[request.book]
        generator = torch.Generator().manual_seed(random.getrandbits(63))
        taste, found = Taste(request, theme), []
        for _ in range(_ATTEMPTS):
            prompts = [
                draw_prompt(request, form, theme, random, gate.usable) for _ in range(effort.beams)
            ]
            metres = [template.draw_metre(random) for _ in prompts]
            mask = Mask(facts, template, metres, effort.width, gate.characters)
            search = Search(engine, template, mask, prompts, effort, taste, gate.admits)
            found += [
                c for c in search.run(generator, deadline) if gate.passes(form.in_order(c.lines))
            ]
            answers = unlike(rank(found, form), wanted)
            if len(answers) == wanted:
                return answers
            effort = replace(effort, noise=1.6 * effort.noise)
        if not answers:
            raise RefusalError(_spell(_NOTES["unwritable"], request))
        return answers


def _theme(request: Request) -> Theme | None:
    """A line to match is its own subject. Without a topic, the user's characters are one."""
    if request.kind == "match":
        return None
    words = request.topic or request.given or request.name
    theme = interpret(script.simplified(words), mood=request.mood)
    if words and not request.topic and not theme.understood:
        return interpret(_FOR_A_NAME, mood=request.mood)
    return theme


def _notes(request: Request, theme: Theme | None, best: Ranked) -> list[str]:
    notes = []
    if theme and request.topic and not theme.understood:
        notes.append(_NOTES["not_understood"])
    faults = [fault for fault in best.verdict.faults if fault.level == "error"]
    if faults:
        where = "；".join(_NOTES["place"].format(**vars(fault)) for fault in faults[:3])
        notes.append(_NOTES["own_characters"].format(where))
    return notes


def _spell(text: str, request: Request) -> str:
    if not request.traditional:
        return text
    return script.traditional(text, own=filter(None, (request.name, request.given, request.topic)))
