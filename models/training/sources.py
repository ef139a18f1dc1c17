"""The corpus files: reading them, and building the two required ones from public clones."""

import json
import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

POEMS, COUPLETS = "poems.jsonl.xz", "couplets.tsv.xz"


def read_lines(path: Path) -> list[str]:
    """Read a corpus file. Only the poems and couplets are required; the rest may be absent."""
    if path.name not in (POEMS, COUPLETS) and not path.exists():
        return []
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode().splitlines()


def _poems(clone: Path) -> Iterator[str]:
    paths = sorted((clone / "source" / "诗").rglob("*.json"))
    if not paths:
        raise FileNotFoundError(f"no JSON files under {clone / 'source' / '诗'}")
    for path in paths:
        if path.name.endswith(".pinyin.json"):
            continue
        for poem in json.loads(path.read_text(encoding="utf-8-sig")):
            record = {
                "title": poem.get("title") or "",
                "author": poem.get("authorName") or "",
                "dynasty": poem.get("dynasty") or "",
                "text": "".join(poem.get("content") or ()),
            }
            if record["text"]:
                yield json.dumps(record, ensure_ascii=False)


def _couplets(clone: Path) -> Iterator[str]:
    """Pair each in.txt with its out.txt, leaving out the data set's own test folder."""
    paths = [path for path in sorted(clone.rglob("in.txt")) if path.parent.name != "test"]
    if not paths:
        raise FileNotFoundError(f"no in.txt under {clone}: unpack the data set's release there")
    for path in paths:
        uppers, lowers = (
            side.read_text(encoding="utf-8-sig").rstrip().split("\n")
            for side in (path, path.with_name("out.txt"))
        )
        if len(uppers) != len(lowers):
            raise ValueError(f"{path} has {len(uppers)} lines but out.txt has {len(lowers)}")
        for upper, lower in zip(uppers, lowers, strict=True):
            if upper.strip():
                yield "".join(upper.split()) + "\t" + "".join(lower.split())


def _write(path: Path, rows: Iterable[str]) -> int:
    distinct = dict.fromkeys(rows)
    path.write_bytes(lzma.compress("".join(f"{row}\n" for row in distinct).encode(), preset=1))
    return len(distinct)


def build(poetry: Path, couplets: Path, target: Path) -> dict[str, int]:
    """Convert clones of snowtraces/poetry-source and wb14123/couplet-dataset; count the rows."""
    target.mkdir(parents=True, exist_ok=True)
    return {
        POEMS: _write(target / POEMS, _poems(poetry)),
        COUPLETS: _write(target / COUPLETS, _couplets(couplets)),
    }
