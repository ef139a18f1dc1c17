"""What the bot declines to write, to show and to learn from, and what it must not copy."""

from models.screen.copying import copied
from models.screen.requests import names_someone, objection
from models.screen.verse import disparaging, offensive, sloganeering, unfit_to_learn

__all__ = [
    "copied",
    "disparaging",
    "names_someone",
    "objection",
    "offensive",
    "sloganeering",
    "unfit_to_learn",
]
