"""Tables that reach words outside the topic lexicon, computed ahead of time.

`build_classical` finds the images of classical words from the company they keep in verse.
`build_neighbours` maps modern words to the lexicon head nearest in meaning; run it second.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch

from models.training.words import read_words, words_in
from models.understanding import tables
from models.understanding.almanac import SEASONS

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMMON_WORDS = 30_000
ENGLISH_WORDS = 5_000
CONTENT_TAGS = frozenset("n nz v vn a an i l t s".split())
AXES = 320  # of 384; the faintest are noise
# Least cosine for a link. Set by reading samples of the links in each band of cosine.
NEAR = 0.78
ALSO_NEAR = 0.6  # to a second term of the same entry
NEAR_IN_ENGLISH = 0.85

FEWEST_TITLES = 4  # poems under a title, for it to count as a classical topic
FEWEST_USES = 60  # poems using a word, for it to count as a classical word
WORD_SCORE = 5.5  # in words.tsv; below it, pairs that are no words become common
FEWEST_LABELS = 10  # poems with a mood or a season, for their majority to count
IMAGES = 6

_HAN_WORD = re.compile(f"[一-鿿]{{2,{tables.LONGEST_SUBJECT}}}")


@dataclass(frozen=True)
class _Poem:
    title: str
    mood: str
    seasons: str
    words: np.ndarray  # indices into the word list, each once


def build_classical(corpus: Path, target: Path) -> int:
    """Write classical titles and words with their images, from a prepared corpus folder."""
    scores = read_words(corpus / "words.tsv")
    words = [word for word, score in scores.items() if score >= WORD_SCORE]
    poems = list(_poems(corpus / "training.jsonl", {word: at for at, word in enumerate(words)}))
    uses = np.bincount(np.concatenate([poem.words for poem in poems]), minlength=len(words))
    fillers = tables.stop_words() | set(tables.rules("reading")["fillers"].split())
    # A rate of 1 leaves a word no way to be over-used.
    rates = np.where([word in fillers for word in words], 1.0, uses / len(poems))
    lines = []
    for subject, (kind, group) in sorted(_groups(poems, words).items()):
        images = _telling(group, rates, words, subject)
        if len(images) == IMAGES and (kind == "title" or subject not in tables.lexicon()):
            mood = _prevailing([poem.mood for poem in group if poem.mood], 0.5)
            lines.append((subject, kind, mood, _season(subject, group), " ".join(images)))
    return _write(target, "word kind mood season images", lines)


def _poems(path: Path, index: Mapping[str, int]) -> Iterator[_Poem]:
    with path.open(encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            if row["form"] != "对联":
                used = {index[word] for line in row["lines"] for word in words_in(line, index)}
                text = "".join(row["lines"])
                seasons = "".join(season for season in SEASONS if season in text)
                ids = np.array(sorted(used), dtype=np.int32)
                yield _Poem(row.get("heading", ""), row.get("mood", ""), seasons, ids)


def _groups(poems: Sequence[_Poem], words: Sequence[str]) -> dict[str, tuple[str, list[_Poem]]]:
    """Gather the poems on each subject: those with it in the title, or else in a line."""
    titles = Counter(poem.title for poem in poems)
    titled, using = defaultdict(list), defaultdict(list)
    for poem in poems:
        size = len(poem.title)
        for part in {poem.title[a:b] for a in range(size) for b in range(a + 2, size + 1)}:
            if titles[part] >= FEWEST_TITLES:
                titled[part].append(poem)
        for at in poem.words.tolist():
            using[words[at]].append(poem)
    groups = {word: ("verse", group) for word, group in using.items() if len(group) >= FEWEST_USES}
    for title, group in titled.items():
        # Few poems under a title say little, so those that use the word are heard too.
        groups[title] = ("title", group + using[title][: max(0, 400 - len(group))])
    return groups


def _telling(
    group: Sequence[_Poem], rates: np.ndarray, words: Sequence[str], subject: str
) -> list[str]:
    """Pick the words most over-used in a group of poems, no two sharing a character."""
    seen = np.bincount(np.concatenate([poem.words for poem in group]), minlength=len(words))
    surprise = (seen - 1) * np.log((seen + 1e-9) / (rates * len(group) + 0.5)) * (seen >= 3)
    chosen: list[str] = []
    for at in np.argsort(-surprise, kind="stable")[: 5 * IMAGES]:
        word = words[at]
        if surprise[at] > 0 and set(word).isdisjoint("".join([subject[-1], *chosen])):
            chosen.append(word)
    return chosen[:IMAGES]


def _season(subject: str, group: Sequence[_Poem]) -> str:
    """Give the season that a subject names, or that most of its poems do."""
    if named := [season for season in SEASONS if season in subject]:
        return named[0] if len(named) == 1 else ""
    usual = _prevailing([poem.seasons for poem in group if poem.seasons], 0.8)
    common = sum(poem.seasons == usual for poem in group) > 0.3 * len(group)
    return usual if common and len(usual) == 1 else ""


def _prevailing(labels: Sequence[str], share: float) -> str:
    if len(labels) < FEWEST_LABELS:
        return ""
    label, count = Counter(labels).most_common(1)[0]
    return label if count >= share * len(labels) else ""


def build_neighbours(target: Path) -> int:
    """Write the head nearest to each common word that has one near enough, and to place names."""
    dictionary = _dictionary()
    common = [word for word, tag in dictionary if tag in CONTENT_TAGS][:COMMON_WORDS]
    words = [word for word in common + _english_words() if _is_unreached(word)]
    terms = [term for term in tables.lexicon() if _may_attract(term)]
    vectors = _whitened(_embed(words + terms))
    links = _links(words, vectors[: len(words)], terms, vectors[len(words) :])
    lines = [(word, head, "near") for word, head in links]
    return _write(target, "word head relation", sorted([*lines, *_place_names(dictionary)]))


def _dictionary() -> list[tuple[str, str]]:
    """List jieba's words with their parts of speech, commonest first."""
    text = (files("jieba") / "dict.txt").read_text(encoding="utf-8")
    rows = sorted(map(str.split, text.splitlines()), key=lambda row: -int(row[1]))
    return [(word, tag) for word, _, tag in rows[: 4 * COMMON_WORDS] if _HAN_WORD.fullmatch(word)]


def _english_words() -> list[str]:
    """List the commonest whole words of BERT's English vocabulary, which is in order of use."""
    from transformers import AutoTokenizer

    vocabulary = AutoTokenizer.from_pretrained("google-bert/bert-base-uncased").get_vocab()
    ranked = sorted(vocabulary, key=vocabulary.get)
    return [word for word in ranked if re.fullmatch("[a-z]{4,}", word)][200:ENGLISH_WORDS]


def _is_unreached(word: str) -> bool:
    known = word in tables.lexicon() or word in tables.stop_words()
    return not known and not tables.classical(word)


def _may_attract(term: str) -> bool:
    """A guess must never turn a topic into a funeral, a wedding, a feast day or a city."""
    risky = tables.lexicon()[term].kind in ("loss", "event", "stage", "festival", "place")
    return len(term) > 1 and term.isalpha() and not risky


def _embed(words: Sequence[str]) -> torch.Tensor:
    """Give unit vectors, [words, width]."""
    from transformers import AutoModel, AutoTokenizer

    ids = AutoTokenizer.from_pretrained(ENCODER)(list(words))["input_ids"]
    model = AutoModel.from_pretrained(ENCODER).eval()
    vectors = torch.empty(len(words), model.config.hidden_size)
    for length in set(map(len, ids)):  # batches of one length need no padding
        alike = torch.tensor([at for at, row in enumerate(ids) if len(row) == length])
        for batch in torch.split(alike, 512):
            with torch.no_grad():
                states = model(torch.tensor([ids[at] for at in batch])).last_hidden_state
            vectors[batch] = states.mean(dim=1)
    return torch.nn.functional.normalize(vectors, dim=1)


def _whitened(vectors: torch.Tensor) -> torch.Tensor:
    """Spread the vectors evenly: the encoder puts most lone Chinese words in one narrow cone."""
    centred = vectors - vectors.mean(dim=0)
    variances, axes = torch.linalg.eigh(centred.T @ centred)
    spread = centred @ axes[:, -AXES:] / variances[-AXES:].sqrt()
    return torch.nn.functional.normalize(spread, dim=1)


def _links(
    words: Sequence[str], vectors: torch.Tensor, terms: Sequence[str], term_vectors: torch.Tensor
) -> Iterator[tuple[str, str]]:
    """Link a word to the entry of its nearest term, if the entry's other terms are near it too.

    One near term proves little, as the encoder likes any shared character: 尾巴 is near 尾牙.
    """
    members = defaultdict(list)
    for at, term in enumerate(terms):
        members[tables.lexicon()[term].head].append(at)
    nearest = [(chunk @ term_vectors.T).argmax(dim=1) for chunk in torch.split(vectors, 2048)]
    for word, vector, at in zip(words, vectors, torch.cat(nearest).tolist(), strict=True):
        head = tables.lexicon()[terms[at]].head
        cosines = (term_vectors[members[head]] @ vector).sort(descending=True).values.tolist()
        if _is_near(word, *[*cosines, 0.0][:2]):
            yield word, head


def _is_near(word: str, best: float, second: float) -> bool:
    if word.isascii() and best >= NEAR_IN_ENGLISH:
        return True
    return best >= NEAR and second >= ALSO_NEAR


def _place_names(dictionary: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str, str]]:
    """Link a place name to the head that its last character implies: 雁荡山 to 山."""
    endings = tables.rules("reading")["place_endings"]
    heads = {ending: head for head, characters in endings.items() for ending in characters}
    for word, tag in dictionary:
        if tag == "ns" and word[-1] in heads and _is_unreached(word):
            yield word, heads[word[-1]], "name"


def _write(target: Path, columns: str, lines: Sequence[Sequence[str]]) -> int:
    header = "# " + columns.replace(" ", "\t")
    target.write_text("\n".join([header, *map("\t".join, lines), ""]), encoding="utf-8")
    return len(lines)
