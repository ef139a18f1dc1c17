"""Build the table of the classic primers' answers."""

import lzma
import re
from pathlib import Path

from models.primers import TABLE, key_of
from models.script import HAN
from models.training.sources import read_lines


def build_primers(corpus: Path, target: Path = TABLE) -> int:
    """Index both sides of each pair in antithesis.tsv, and count the lines that have an answer."""
    pairs = [
        ["，".join(re.findall(f"{HAN}+", side)) for side in row.split("\t")]
        for row in read_lines(corpus / "antithesis.tsv")
    ]
    answers: dict[str, str] = {}
    for line, answer in [*pairs, *(pair[::-1] for pair in pairs)]:
        answers.setdefault(key_of(line), answer)
    if answers:
        rows = "".join(f"{key}\t{answer}\n" for key, answer in sorted(answers.items()))
        target.write_bytes(lzma.compress(rows.encode()))
    return len(answers)
