"""How the checker judges a corpus of poems."""

import re
from collections import Counter
from collections.abc import Iterable

from models.prosody import Verdict, check_poem, poem_plans
from models.prosody.books import OLD
from models.prosody.plans import FORMS


def _has_strict_shapes(verdict: Verdict) -> bool:
    text = " ".join(verdict.tones)
    patterns = (
        " ".join(f"({'|'.join(each)})" for (each,) in p.lines) for p in poem_plans(verdict.form)
    )
    return any(re.fullmatch(pattern.replace("x", "."), text) for pattern in patterns)


def judge_corpus(poems: Iterable[list[str]]) -> dict[str, float]:
    """Give the number of poems, and the share of them that is each of these in 平水韵.

    `regulated`: a 绝句 or 律诗 with no error; `clean`: with no warning either; `shapes`: its
    tones, as the checker reads them, follow one of the writer's plans; `strict`: in the writer's
    strict set, readings and rhymes too; `ancient`: rhymed oblique, or of another shape; `legal`:
    no error, whatever the form. Keys such as `error 失粘` follow, the commonest first.
    """
    counts = Counter(
        dict.fromkeys(("legal", "regulated", "clean", "shapes", "strict", "ancient"), 0)
    )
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
            shapes=modern and _has_strict_shapes(verdict),
            strict=verdict.strict,
            ancient=not modern,
        )
        faults.update({f"{f.level} {f.rule}" for f in verdict.faults if f.level != "note"})
    shares = {
        name: count / (total or 1) for name, count in [*counts.items(), *faults.most_common()]
    }
    return {"poems": total, **shares}
