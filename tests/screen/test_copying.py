import json
import lzma
import random

import pytest

from models.screen import copied
from models.screen.bloom import BloomFilter, write_filter
from models.training.fingerprints import build_corpus_filter, build_own_filter


def nonsense(count, seed):
    draw = random.Random(seed)
    return ["".join(map(chr, draw.sample(range(0x4E00, 0x9FA0), 7))) for _ in range(count)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Filters of a toy corpus that lacks most of the optional files."""
    folder = tmp_path_factory.mktemp("corpus")
    poem = json.dumps({"text": "甲乙丙丁戊，己庚辛壬癸。关关雎鸠，在河之洲。"})
    (folder / "poems.jsonl.xz").write_bytes(lzma.compress(poem.encode()))
    couplet = "子丑寅卯，辰巳午未申\t东西南北，金木水火土"
    (folder / "couplets.tsv.xz").write_bytes(lzma.compress(couplet.encode()))
    (folder / "famous.txt").write_text("两个黄鹂鸣翠柳\n", "utf-8")
    build_corpus_filter(folder, folder)
    build_own_filter(["红梅几点，一纸新红迎岁首"], folder)
    return folder


@pytest.mark.parametrize(
    "line",
    [
        "己庚辛壬癸",
        "关关雎鸠在河之洲",
        "金木水火土",
        "子丑寅卯辰巳午未申",
        "一纸新红迎岁首",
        "红梅几点一纸新红迎岁首",
    ],
)
def test_a_line_or_clause_of_the_corpus_or_the_examples_is_a_copy(folder, line):
    assert copied(line, folder)


def test_one_edit_of_a_famous_line_is_a_copy(folder):
    line = "两个黄鹂鸣翠柳"
    for at in range(len(line) + 1):
        for edit in ("山" + line[at + 1 :], "山" + line[at:], line[at + 1 :]):
            assert copied(line[:at] + edit, folder)


@pytest.mark.parametrize("line", ["东西南北", "己庚辛壬山", "两只黄莺鸣翠柳"])
def test_short_phrases_and_changed_lines_are_free(folder, line):
    assert not copied(line, folder)


def test_a_filter_holds_every_key_and_others_at_the_rate_it_gives(tmp_path):
    keys = nonsense(4000, seed=1)
    rate = write_filter(tmp_path / "filter", keys, size=4000)
    bloom = BloomFilter(tmp_path / "filter")
    assert all(bloom.holds_any([key]) for key in keys)
    others = [bloom.holds_any([key]) for key in nonsense(4000, seed=2)]
    assert sum(others) / len(others) == pytest.approx(rate, abs=0.01)


def test_the_shipped_filters_know_the_classics_and_pass_new_lines():
    assert all(map(copied, ["床前明月光", "床前明月亮", "春风又绿江南岸", "一生惟有读书乐"]))
    assert sum(map(copied, nonsense(2000, seed=3))) < 120
