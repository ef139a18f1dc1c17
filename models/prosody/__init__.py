"""Tones, rhymes and metre in 平水韵 and 新韵: one set of rules for the checker and the writer."""

from models.prosody.checker import check, check_couplet, check_poem
from models.prosody.describe import describe
from models.prosody.facing import facing_plans
from models.prosody.findings import Fault
from models.prosody.plans import Plan, couplet_plans, couplet_shapes, poem_plans
from models.prosody.verdict import Verdict
from models.prosody.writer import (
    rhyme_groups,
    sounds,
    tones_of,
    word_rhymes,
    word_tones,
    writer_rhyme,
    writer_tones,
    writer_tones_at,
)

__all__ = [
    "Fault",
    "Plan",
    "Verdict",
    "check",
    "check_couplet",
    "check_poem",
    "couplet_plans",
    "couplet_shapes",
    "describe",
    "facing_plans",
    "poem_plans",
    "rhyme_groups",
    "sounds",
    "tones_of",
    "word_rhymes",
    "word_tones",
    "writer_rhyme",
    "writer_tones",
    "writer_tones_at",
]
