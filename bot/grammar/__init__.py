"""Read what a person typed: a request for the writer, an immediate answer, or nothing for us."""

from bot.grammar.answers import Answer
from bot.grammar.parser import parse

__all__ = ["Answer", "parse"]
