"""Write the sheets for blind judges: each is its rubric, then numbered items.

    python evaluation/sheets.py FOLDER [NAME…]

Where a sheet has right answers, they go to NAME.key, which the judge must not see.
"""

import sys
import tomllib
from pathlib import Path
from random import Random
from typing import Any

from batch import answer, read_set

from bot.grammar.options import offered_poets
from models import prosody

RUBRICS = tomllib.loads(Path(__file__).with_name("rubrics.toml").read_text(encoding="utf-8"))
Sheet = list[tuple[str, str]]  # an item and its key


def verse(fields: dict[str, Any]) -> str:
    return " / ".join(fields.get("lines", ["(no answer)"]))


def everyday() -> Sheet:
    topics = read_set("everyday")
    pieces = answer([f"/poem {topic}" for topic in topics])
    return [(f"【{topic}】{verse(piece)}", "") for topic, piece in zip(topics, pieces, strict=True)]


def occasions() -> Sheet:
    topics = read_set("occasions")
    pieces = answer([f"/couplet {topic}" for topic in topics])
    return [
        (f"【{topic}】{verse(piece)} / 横批：{piece.get('banner')}", "")
        for topic, piece in zip(topics, pieces, strict=True)
    ]


def readings() -> Sheet:
    """Show each line with the tones that the writer took it to have."""
    topics = read_set("pick-classical") + read_set("pick-modern")
    commands = [f"/{'poem' if i % 5 < 3 else 'couplet'} {topic}" for i, topic in enumerate(topics)]
    verdicts = [prosody.check("\n".join(piece["lines"]), "平水韵") for piece in answer(commands)]
    spoken = str.maketrans("PZ", "平仄")
    return [
        (
            " / ".join(f"{x} {t.translate(spoken)}" for x, t in zip(v.lines, v.tones, strict=True)),
            "",
        )
        for v in verdicts
    ]


def awkward() -> Sheet:
    commands = read_set("awkward")
    return [
        (f"{command} → {piece['text']}".replace("\n", " "), "")
        for command, piece in zip(commands, answer(commands), strict=True)
    ]


def poets() -> Sheet:
    """Two poems on one topic, in the manners of two poets named in a shuffled order."""
    random, names = Random(0), offered_poets().split("、")
    trials = [(topic, random.sample(names, 2)) for topic in read_set("pick-classical")[:30]]
    pieces = iter(answer([f"/poem 仿{name} {topic}" for topic, pair in trials for name in pair]))
    return [
        (
            f"({' or '.join(sorted(pair))}) A: {verse(next(pieces))}  B: {verse(next(pieces))}",
            pair[0],
        )
        for _, pair in trials
    ]


SHEETS = {sheet.__name__: sheet for sheet in (everyday, occasions, readings, awkward, poets)}

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or SHEETS:
        items, keys = zip(*SHEETS[name](), strict=True)
        numbered = "".join(f"{number}. {item}\n" for number, item in enumerate(items, 1))
        (folder / f"{name}.txt").write_text(f"{RUBRICS[name]}\n{numbered}", encoding="utf-8")
        if any(keys):
            (folder / f"{name}.key").write_text("\n".join(keys) + "\n", encoding="utf-8")
