"""Write 1,000 poems and 1,000 couplets over every form, and check the metre of each.

python evaluation/legality.py CORPUS OUT.jsonl
"""

import json
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from batch import answer, read_set

from bot.grammar.options import offered_poets
from models import prosody, screen
from models.understanding.tables import entries

NUMERALS = "四 五 六 七 八 九 十 十一 十二 十三".split()


def commands(corpus: Path) -> list[str]:
    random = Random(0)
    topics = [entry.head for entry in entries()]
    topics += read_set("everyday") + read_set("pick-classical") + read_set("pick-modern")
    poets = ["仿" + poet for poet in offered_poets().split("、")] + [""] * 30
    forms = ["七绝"] * 500 + ["五绝"] * 280 + ["五律"] * 80 + ["七律"] * 80
    lengths = ["七"] * 400 + NUMERALS * 42
    rows = (corpus / "eval/couplets-valid.tsv").read_text(encoding="utf-8").splitlines()
    pairs = [row.split("\t") for row in rows if row.replace("，", "").replace("\t", "").isalpha()]
    sound = [
        pair
        for pair in pairs
        if 4 <= len(pair[0]) <= 40
        and not screen.unfit_to_learn("".join(pair))
        and prosody.check_couplet(*pair, "平水韵").legal
    ]
    themed = [
        *(f"/poem {form} {random.choice(poets)} {random.choice(topics)}" for form in forms),
        *(f"/acrostic {heads}" for heads in read_set("acrostics") * 2),
        *(f"/couplet {length}言 {random.choice(topics)}" for length in lengths),
        *read_set("names"),
    ]
    return [
        *(command + " 新韵" * (random.random() < 0.2) for command in themed),
        *(f"/match {random.choice(pair)}" for pair in random.sample(sound, 150)),
    ]


def outcome(fields: dict[str, Any]) -> str:
    if "error" in fields:
        return "no answer"
    lines, book = fields["lines"], fields["book"]
    if fields["form"] == "对联":
        verdict = prosody.check_couplet(*lines, book)
    else:
        verdict = prosody.check_poem(lines, book)
    if not verdict.legal or verdict.form != fields["form"]:
        return "illegal"
    return "legal, with a warning" if verdict.severity[1] else "legal"


if __name__ == "__main__":
    asked = commands(Path(sys.argv[1]))
    pieces = [
        {"command": c, "outcome": outcome(f), **f}
        for c, f in zip(asked, answer(asked), strict=True)
    ]
    rows = (json.dumps(piece, ensure_ascii=False) + "\n" for piece in pieces)
    Path(sys.argv[2]).write_text("".join(rows), encoding="utf-8")
    for (kind, result), count in sorted(Counter((p["kind"], p["outcome"]) for p in pieces).items()):
        print(f"{kind}: {result}: {count}")
