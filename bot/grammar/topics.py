"""What a request is about, once the request words are gone."""

import re

from bot.grammar.tables import meanings
from bot.grammar.text import Text
from models.script import HAN, is_traditional, simplified, traditional


def read_topic(text: Text, kind: str, in_sentence: bool) -> str:
    occasion = _occasion(text) if kind == "couplet" else ""
    if in_sentence:
        text.remove("request_words")
        while text.remove("leftovers"):
            pass
    topic = _tidy(text.rest(), in_sentence)
    if occasion not in simplified(topic):
        occasion = traditional(occasion) if is_traditional(text.typed) else occasion
        return f"{occasion} {topic}".strip()
    return topic


def _occasion(text: Text) -> str:
    """Give the occasion that a word such as 春联 stands for."""
    found = text.find("occasion_word")
    return meanings("occasion")[found[0]] if found else ""


def _tidy(topic: str, in_sentence: bool) -> str:
    """Close up the spaces, and the punctuation that stood around what was taken."""
    pauses = "，。、；：！？,.;:!?~～·"
    if in_sentence:
        topic = re.sub(f"\\s*([{pauses}])[{pauses}\\s]*(?={HAN})", r"\1", topic)
    return " ".join(topic.split()).strip(pauses + " ")
