"""The rating buttons. Their data is a verb and ids, and is not trusted when it comes back."""

import re

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from storage.ratings import SCORES

_PRESS = re.compile(r"rate:(\d{1,18}):(\d)", re.ASCII)


def rating_row(result_id: int) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup.from_row(
        [InlineKeyboardButton(str(n), callback_data=f"rate:{result_id}:{n}") for n in SCORES]
    )


def read_press(data: str) -> tuple[int, int] | None:
    """The result's id and the score."""
    press = _PRESS.fullmatch(data)
    return (int(press[1]), int(press[2])) if press and int(press[2]) in SCORES else None
