"""The bot's own words, and the text of an outgoing message."""

import logging
import tomllib
from importlib.resources import files

from bot.render import render
from models.request import Piece
from storage.outbox import Outgoing

log = logging.getLogger(__name__)

_TABLES = tomllib.loads(files("bot").joinpath("notices.toml").read_text(encoding="utf-8"))
APOLOGIES: dict[str, str] = _TABLES["apologies"]
NOTICES: dict[str, str] = _TABLES["notices"]
MENU: dict[str, str] = _TABLES["menu"]


def text_of(message: Outgoing) -> str:
    """Never raises: a message that cannot be shown would hold up its chat for ever."""
    try:
        if message.piece:
            return render(Piece.from_json(message.piece))
        return message.text or APOLOGIES[str(message.apology)]
    except Exception:
        log.exception("Message %d cannot be shown", message.id)
        return APOLOGIES["failed"]
