"""Score the grammar on a set of sentence requests: kind, form and name must all be right.

python evaluation/understanding.py [FILE]
"""

import json
import sys
from pathlib import Path

from bot.grammar import parse
from models.request import Request

HELD_OUT = Path(__file__).parent / "sets" / "sentences.jsonl"


def reading(text: str) -> dict[str, object] | None:
    """Give the parser's reading in the fields of the set, or None if it made no request."""
    request = parse(text)
    if not isinstance(request, Request):
        return None
    form = request.length if request.kind == "couplet" else request.form or None
    return {"text": text, "kind": request.kind, "form": form, "name": request.name or request.given}


def main(path: Path) -> None:
    items = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    right = sum(reading(item["text"]) == item for item in items)
    print(f"{right} of {len(items)} right on kind, form and name")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT)
