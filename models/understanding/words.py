"""A topic's words: its plain form, jieba's cut of it, and how telling each word is."""

import math
import re
import unicodedata
from functools import cache
from typing import Any

from models.understanding.tables import classical_words, lexicon

TERM_FREQUENCY = 200  # of 60 million: keeps a lexicon term whole, yet loses to common words
VERSE_FREQUENCY = 10
_UNSEEN = re.compile("[\u200b-\u200d\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff]")
_SPACES = re.compile(r"\s+")
_STRAY_SPACE = re.compile(r"(?<=(?<![一-鿿])[一-鿿]) (?=[一-鿿](?![一-鿿]))")


def normalise(topic: str) -> str:
    """Fold width, case, emoji modifiers and spacing (秋 天), none of which changes the meaning."""
    text = _UNSEEN.sub("", unicodedata.normalize("NFKC", topic)).casefold().replace("’", "'")
    return _STRAY_SPACE.sub("", _SPACES.sub(" ", text).strip())


@cache
def tokenizer() -> Any:
    """Build jieba's dictionary in memory: `initialize` logs, and trusts a file in the temp dir."""
    import jieba

    built = jieba.Tokenizer()
    built.FREQ, built.total = built.gen_pfdict(built.get_dict_file())
    built.initialized = True
    wanted = dict.fromkeys(classical_words(), VERSE_FREQUENCY)
    wanted |= {term: TERM_FREQUENCY for term in lexicon() if not term.isascii()}
    for word, frequency in wanted.items():
        if built.FREQ.get(word, 0) < frequency:
            built.add_word(word, frequency)
    return built


def cut(text: str) -> list[tuple[str, int]]:
    """Give each word and where it starts. Punctuation counts as a word, a space does not."""
    tokens = tokenizer().tokenize(text, HMM=False)
    return [(word, start) for word, start, _ in tokens if word != " "]


def rarity(word: str) -> float:
    """Give the information in a word, by its frequency over the whole of jieba's corpus."""
    known = tokenizer()
    return math.log(known.total / max(known.FREQ.get(word, 0), TERM_FREQUENCY))
