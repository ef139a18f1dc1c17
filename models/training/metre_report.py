"""How the checker judges a corpus of poems."""

from collections import Counter
from collections.abc import Iterable

from models.prosody import check_poem
from models.prosody.books import OLD
from models.prosody.plans import FORMS


def judge_corpus(poems: Iterable[list[str]]) -> dict[str, float]:
    """Give the number of poems, and the share of them that is each of these in 平水韵.

    `regulated`: a 绝句 or 律诗 with no error; `clean`: with no warning either; `strict`: in the
    writer's strict set; `ancient`: rhymed oblique, or of another shape; `legal`: no error,
    whatever the form. Keys such as `error 失粘` follow, the commonest first.
    """
    counts = Counter(dict.fromkeys(("legal", "regulated", "clean", "strict", "ancient"), 0))
    faults: Counter[str] = Counter()
    total = 0
    for lines in poems:
        verdict = check_poem(lines, OLD)
        modern = verdict.form in FORMS
        total += 1
        counts.update(
            legal=verdict.legal,
            regulated=modern and verdict.legal,
            clean=modern and not any(verdict.severity),
            strict=verdict.strict,
            ancient=not modern,
        )
        faults.update({f"{f.level} {f.rule}" for f in verdict.faults if f.level != "note"})
    shares = {
        name: count / (total or 1) for name, count in [*counts.items(), *faults.most_common()]
    }
    return {"poems": total, **shares}
