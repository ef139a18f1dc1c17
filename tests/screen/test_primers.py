import lzma

from models.primers import classic_answer, key_of
from models.training.primers import build_primers


def test_either_side_finds_the_other():
    assert classic_answer("人间清暑殿") == "天上广寒宫"
    assert classic_answer("天上广寒宫") == "人间清暑殿"


def test_punctuation_does_not_matter_and_the_answer_keeps_its_clauses():
    for line in ("两鬓风霜，途次早行之客", "两鬓风霜途次早行之客", "两鬓风霜、途次早行之客。"):
        assert classic_answer(line) == "一蓑烟雨，溪边晚钓之翁"


def test_other_lines_have_no_classic_answer():
    assert classic_answer("人间清暑") is None


def test_the_table_is_built_with_scanning_slips_mended(tmp_path):
    (tmp_path / "antithesis.tsv").write_text("鹏达亏程， 天万里\t龙翻禹穴，浪千层\n", "utf-8")
    assert build_primers(tmp_path, tmp_path / "table.xz") == 2
    table = lzma.decompress((tmp_path / "table.xz").read_bytes()).decode()
    assert f"{key_of('龙翻禹穴浪千层')}\t鹏达云程，天万里\n" in table


def test_an_answer_that_may_not_be_shown_is_left_out():
    assert classic_answer("平蛮") == "讨逆"
    assert classic_answer("讨逆") is None
