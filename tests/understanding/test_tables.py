import re
from collections import Counter

from models.network.layout import MOODS
from models.understanding import tables
from models.understanding.words import normalise

HEADS = {entry.head for entry in tables.entries()}


def test_entries_are_well_formed():
    assert len(HEADS) >= 1600
    for entry in tables.entries():
        assert re.fullmatch("[一-鿿]{1,4}", entry.head), entry
        assert re.fullmatch("[一-鿿]{2,6}", entry.title), entry
        assert re.fullmatch("(?:[一-鿿]{2} ){5,8}", " ".join(entry.images) + " "), entry
        assert entry.kind in tables.rules("reading")["kinds"], entry
        assert entry.mood in MOODS, entry
        assert entry.season in ("", *"春夏秋冬"), entry
        assert {entry.occasion, entry.opposite} <= {"", *HEADS}, entry


def test_each_term_has_one_meaning_and_can_be_typed():
    terms = Counter(
        term for entry in tables.entries() for term in (entry.head, *entry.aliases, *entry.kin)
    )
    assert [term for term, count in terms.items() if count > 1 or normalise(term) != term] == []


def test_other_tables_name_only_heads():
    cells = [cell for row in tables.rows(tables.DATA / "pairs.tsv") for cell in row]
    cells += [marker["owners"] for marker in tables.rules("bans")["markers"].values()]
    cells += [
        *tables.rules("reading")["occasions"].values(),
        *tables.rules("reading")["place_endings"],
    ]
    assert set(" ".join(cells).split()) <= HEADS


def test_similarity_leads_to_known_subjects_and_never_to_mourning():
    words = [word for word, _, _ in tables.rows(tables.DATA / "neighbours.tsv")]
    assert words
    assert all(tables.neighbour(word).kind not in ("loss", "festival") for word in words)
