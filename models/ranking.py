"""Order the finished candidates: by metre first, then by the search's own score."""

from collections.abc import Iterable
from dataclasses import dataclass

from models.decoding.search import Candidate
from models.forms import Form
from models.prosody import Verdict


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    verdict: Verdict


def rank(candidates: Iterable[Candidate], form: Form) -> list[Ranked]:
    """Best first. Without characters of the user's, only the writer's strict set is kept."""
    judged = (Ranked(each, form.check(form.in_order(each.lines))) for each in candidates)
    kept = [each for each in judged if form.own or each.verdict.strict]
    return sorted(kept, key=lambda each: (each.verdict.severity, -each.candidate.score))


def unlike(ranked: Iterable[Ranked], wanted: int) -> list[Ranked]:
    """Take the best answers whose last lines differ in a third of their characters."""
    chosen: list[Ranked] = []
    for each in ranked:
        line = each.candidate.lines[-1]
        if len(chosen) < wanted and all(
            3 * sum(map(str.__ne__, line, other.candidate.lines[-1])) >= len(set(line))
            for other in chosen
        ):
            chosen.append(each)
    return chosen
