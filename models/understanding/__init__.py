"""From a user's topic to what the writer is told."""

from models.understanding.theme import Theme, interpret, warm_up

__all__ = ["Theme", "interpret", "warm_up"]
