"""Build the table of the classic primers' answers."""

import lzma
import re
from pathlib import Path

from models.primers import TABLE, key_of
from models.screen import offensive
from models.script import HAN
from models.training.sources import read_lines

_SLIPS = Path(__file__).parent / "data" / "primer-slips.tsv"  # as scanned, as it should be


def build_primers(corpus: Path, target: Path = TABLE) -> int:
    """Index both sides of each pair in antithesis.tsv, and count the lines that have an answer."""
    slips = dict(row.split("\t") for row in _SLIPS.read_text("utf-8").splitlines())
    slip = re.compile("|".join(slips))
    rows = read_lines(corpus / "antithesis.tsv")
    pairs = [
        ["，".join(re.findall(f"{HAN}+", side)) for side in row.split("\t")]
        for row in (slip.sub(lambda found: slips[found[0]], row) for row in rows)
    ]
    answers: dict[str, str] = {}
    for line, answer in [*pairs, *(pair[::-1] for pair in pairs)]:
        if not offensive(answer):
            answers.setdefault(key_of(line), answer)
    if answers:
        table = "".join(f"{key}\t{answer}\n" for key, answer in sorted(answers.items()))
        target.write_bytes(lzma.compress(table.encode()))
    return len(answers)
