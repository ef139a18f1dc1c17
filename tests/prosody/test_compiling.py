from collections import Counter

import pytest

from models.training.metre_report import judge_corpus
from models.training.phonology.mandarin import sound_of
from models.training.phonology.pairs import judge_pair
from models.training.phonology.usage import count_usage

POEM = "白日依山尽 黄河入海流 欲穷千里目 更上一层楼".split()
SURE = dict(zip("日山尽河海流千里目上层楼", "ZPZPZPPZZZPP", strict=True))


def test_the_scheme_tells_the_tone_of_a_doubtful_character():
    groups = {"流": frozenset("尤"), "楼": frozenset("尤")}
    usage = count_usage([POEM], SURE, groups, "穷依")
    assert usage.tones["穷"] == {"P": 1}
    assert usage.pairs["欲穷", 1] == {"P": 1}
    assert usage.pairs["依山", 0] == {"p": 1}
    assert usage.rhymes["楼"] == {"尤": 1}
    assert "白" not in usage.tones


def test_an_unregulated_poem_is_not_counted():
    assert not count_usage([[POEM[0], POEM[1], POEM[1], POEM[0]]], SURE, {}, "").tones


@pytest.mark.parametrize(
    ("counts", "share", "verdict"),
    [
        ({"P": 1}, 0.5, None),
        ({"P": 4}, 0.5, "P"),
        ({"Z": 3}, 0.98, None),
        ({"Z": 9}, 0.98, "Z"),
        ({"P": 20, "Z": 15}, 0.5, "x"),
    ],
)
def test_a_pair_needs_more_evidence_for_a_rarer_tone(counts, share, verdict):
    assert judge_pair(Counter(counts), share) == verdict


def test_pinyin_gives_the_new_rhymes():
    groups = [sound_of(each).group for each in "shí xī yuè duō huí jūn xióng".split()]
    assert groups == list("支齐皆波微文庚")
    assert sound_of("le") is None


def test_the_report_gives_shares():
    broken = "渭城朝雨浥轻尘 客舍青青柳色新 劝君更尽一杯酒 西出阳关无故人".split()
    report = judge_corpus([POEM, broken])
    assert (report["poems"], report["shapes"], report["error 失粘"]) == (2, 0.5, 0.5)
