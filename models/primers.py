"""The 传统对句: what the classic primers set against a line."""

import hashlib
import lzma
import re
from functools import cache
from pathlib import Path

from models.script import HAN

TABLE = Path(__file__).parent / "data" / "primers.tsv.xz"


def classic_answer(line: str) -> str | None:
    """Give the line that faces a simplified line in 笠翁对韵, 声律启蒙 or 训蒙骈句."""
    return _answers().get(key_of(line))


def key_of(line: str) -> str:
    """Hash a line's characters, however it is punctuated."""
    return hashlib.blake2s("".join(re.findall(HAN, line)).encode(), digest_size=6).hexdigest()


@cache
def _answers() -> dict[str, str]:
    rows = lzma.decompress(TABLE.read_bytes()).decode().splitlines()
    return dict(row.split("\t") for row in rows)
