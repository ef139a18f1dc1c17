"""Answer chat commands directly, without the queue."""

import hashlib
import secrets
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bot import render
from bot.grammar import Answer, parse
from models.request import SEED_BITS, Order, RefusalError

if TYPE_CHECKING:
    from models.writer import Writer


def line_seed(seed: int, number: int) -> int:
    """Give a line of a batch its own random stream."""
    digest = hashlib.sha256(f"{seed}:{number}".encode()).digest()
    return int.from_bytes(digest[:8]) >> (64 - SEED_BITS)


class Answerer:
    """Loads the writer, and with it torch, only when something is to be written."""

    @cached_property
    def _writer(self) -> "Writer":
        from ops.settings import load_settings
        from shilian.loading import load_writer

        return load_writer(load_settings(), warm=False)

    def answer(self, message: str, seed: int | None) -> dict[str, Any]:
        """Give the JSON fields of the reply; a refusal has `error`."""
        parsed = parse(message)
        if isinstance(parsed, Answer):
            return parsed.fields
        if parsed is None:
            return {"kind": None, "text": "", "error": "the command is addressed to a bot"}
        order = Order(parsed, secrets.randbits(SEED_BITS) if seed is None else seed)
        try:
            return render.fields(self._writer.write(order))
        except RefusalError as error:
            return {"kind": parsed.kind, "text": str(error), "error": str(error)}
