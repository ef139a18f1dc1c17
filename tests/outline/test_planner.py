from random import Random

import pytest

from models.outline.associations import association
from models.outline.planner import couplet_outline, poem_outline

IMAGES = ("梧桐", "西风", "黄叶")


def anything(word):
    return True


@pytest.mark.parametrize("lines", [4, 8])
@pytest.mark.parametrize("seed", range(5))
def test_a_keyword_a_line_with_no_character_twice(lines, seed):
    outline = poem_outline(IMAGES, lines, Random(seed), lambda word: "秋" not in word)
    text = "".join(outline)
    assert len(outline) == lines
    assert all(len(word) == 2 for word in outline)
    assert len(set(text)) == sum(len(set(word)) for word in outline)
    assert "秋" not in text
    assert set(outline) & set(IMAGES)
    assert set(outline) - set(IMAGES)


def test_a_couplet_gets_a_keyword_and_the_word_that_faces_it():
    first, second = couplet_outline(IMAGES, Random(0), anything)
    assert first in IMAGES
    assert second in association(first).opposites


def test_words_that_verse_does_not_know_leave_lines_free():
    assert sorted(poem_outline(("鼠标",), 4, Random(0), anything)) == ["", "", "", "鼠标"]
