"""Order the finished candidates: by metre first, then by how well they read and keep the topic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from models.decoding.search import Candidate
from models.forms import Form
from models.prosody import Verdict

_RELEVANCE = 0.6
_SUPPORT = 1.0
_WORST = 0.08  # one improbable character is usually a nonsense phrase
_IMAGE = 0.12  # for each of the theme's words that appears, up to three
_BLEMISH = 0.1  # for each matter of taste that the checker notes


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    verdict: Verdict
    score: float


def _score(candidate: Candidate, verdict: Verdict, images: Sequence[str]) -> float:
    text = " ".join(candidate.lines)
    return (
        candidate.fluency
        + _RELEVANCE * candidate.relevance
        + _SUPPORT * candidate.support
        + _WORST * candidate.worst
        + _IMAGE * min(3, sum(image in text for image in images))
        - _BLEMISH * sum(fault.level == "note" for fault in verdict.faults)
    )


def rank(candidates: Iterable[Candidate], form: Form, images: Sequence[str]) -> list[Ranked]:
    """Best first. Without characters of the user's, only the writer's strict set is kept."""
    ranked = []
    for candidate in candidates:
        verdict = form.check(form.in_order(candidate.lines))
        if form.own or verdict.strict:
            ranked.append(Ranked(candidate, verdict, _score(candidate, verdict, images)))
    return sorted(ranked, key=lambda each: (each.verdict.severity, -each.score))
