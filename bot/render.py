"""A piece as the chat shows it, and as JSON."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from models import script
from models.request import Piece


@cache
def _wording(traditional: bool) -> dict[str, str]:
    words = tomllib.loads((files("bot") / "render.toml").read_text(encoding="utf-8"))
    return {key: script.traditional(text) for key, text in words.items()} if traditional else words


def _poem(piece: Piece, words: dict[str, str], book: str) -> list[str]:
    form = script.traditional(piece.form) if piece.traditional else piece.form
    lines = [line + "，。"[index % 2] for index, line in enumerate(piece.lines)]
    return [words["heading"].format(form=form, title=piece.title) + book, *lines]


def _couplet(piece: Piece, words: dict[str, str], book: str) -> list[str]:
    rows = [words["upper"].format(piece.lines[0]), words["lower"].format(piece.lines[1])]
    if piece.banner:
        rows += [words["banner"].format(piece.banner), words["door"]]
    rows += map(words["alternative"].format, piece.alternatives)
    if piece.classic:
        rows.append(words["classic"].format(piece.classic))
    return [*rows, book] if book else rows


def render(piece: Piece) -> str:
    words = _wording(piece.traditional)
    book = words["new_rhymes"] if piece.book == "新韵" else ""
    body = (_poem if piece.kind in ("poem", "acrostic") else _couplet)(piece, words, book)
    before = [words["understood"].format(piece.understood)] if piece.understood else []
    after = [words["note"].format(note) for note in piece.notes]
    return "\n\n".join("\n".join(part) for part in (before, body, after) if part)


def fields(piece: Piece) -> dict[str, Any]:
    return {"kind": piece.kind, "text": render(piece), **piece.to_json()}
