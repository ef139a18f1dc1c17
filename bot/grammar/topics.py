"""What a request is about, once the request words are gone."""

import re

from bot.grammar.tables import meanings
from bot.grammar.text import Text
from models.script import is_traditional, simplified, traditional

_PAUSES = "，。、；：！？,.;:!?~～·"


def read_topic(text: Text, kind: str, in_sentence: bool) -> str:
    occasion = _occasion(text) if kind == "couplet" else ""
    if in_sentence:
        text.remove("request_words")
        text.remove("couplet_words" if kind == "couplet" else "poem_words")
        while text.remove("leftovers"):
            pass
    topic = _tidy(text.rest(), in_sentence)
    if occasion in simplified(topic):
        return topic
    return f"{traditional(occasion) if is_traditional(text.typed) else occasion} {topic}".strip()


def _occasion(text: Text) -> str:
    """Give the occasion that a word such as 春联 stands for."""
    found = text.find("occasion")
    return meanings("occasion")[found[0]] if found else ""


def _tidy(topic: str, in_sentence: bool) -> str:
    """Close up the spaces, and the punctuation that stood around what was taken."""
    if in_sentence:
        topic = re.sub(f" +([{_PAUSES}])[{_PAUSES} ]*|([，。；！？]) [{_PAUSES} ]*", r"\1\2", topic)
    topic = " ".join(topic.split()).strip(_PAUSES + " ")
    return re.sub('^[“「『"]([^“「『"]*)[”」』"]$', r"\1", topic)
