import pytest

from models.prosody import check_couplet

OLD, NEW = "平水韵", "新韵"


def found(text, *levels, book=OLD):
    faults = check_couplet(*text.split(), book).faults
    return [(f.rule, f.line, f.position) for f in faults if f.level in levels]


def test_mirrored_repeats_are_clean():
    verdict = check_couplet("天增岁月人增寿", "春满乾坤福满门")
    assert verdict.faults == []
    assert verdict.books == (OLD, NEW)
    assert verdict.tones == ["PPZZPPZ", "PZPPZZP"]
    assert verdict.strict


def test_beats_that_do_not_alternate_are_no_error():
    verdict = check_couplet("风声雨声读书声，声声入耳", "家事国事天下事，事事关心", OLD)
    assert verdict.legal and not verdict.strict
    assert {fault.rule for fault in verdict.faults} == {"失替"}
    assert verdict.tones[0] == "PPZPZPP，PPZZ"


@pytest.mark.parametrize(("book", "unopposed"), [(OLD, 6), (NEW, 4)])
def test_the_books_differ_on_entering_tones(book, unopposed):
    faults = found("健康吉祥宝贵地 安定团结幸福家", "warn", book=book)
    assert {("失替", 1, 4), ("三仄尾", 1, 5)} <= set(faults)
    assert [fault for fault in faults if fault[0] == "失对"] == [("失对", 2, unopposed)]


def test_an_entering_tone_is_explained():
    faults = check_couplet("春风吹大地", "瑞雪满新竹", OLD).faults
    assert [f.rule for f in faults if "「竹」是入声字" in f.message] == ["仄起平落"]


@pytest.mark.parametrize(
    ("text", "level", "expected"),
    [
        ("春满乾坤福满门 天增岁月人增寿", "error", [("仄起平落", 1, 7)]),
        ("海阔凭鱼跃 天高任鸟飞翔", "error", [("字数", 2, 1)]),
        ("海阔，凭鱼跃 天高任，鸟飞", "error", [("字数", 2, 1)]),
        ("清风明月夜 碧水青山秋", "error", [("三平尾", 2, 3)]),
        ("碧水青山秋，风和日丽 清江明月夜，鸟语花香", "warn", [("三平尾", 1, 3)]),
        ("海阔凭鱼跃 月高宿鸟飞", "warn", [("孤平", 2, 2)]),
        ("天增岁月人增寿 春满乾坤福到门", "error", [("不规则重字", 1, 6)]),
        ("海阔凭鱼跃 天高凭鸟飞", "error", [("同位重字", 2, 3)]),
        ("海阔凭鱼跃 天高海鸟飞", "warn", [("异位重字", 2, 3)]),
        ("一人千古 千古一人", "warn", []),
        ("万里春风暖 新年喜气多", "note", [("对仗", 2, 1)]),
    ],
)
def test_each_fault_is_named_at_its_place(text, level, expected):
    assert found(text, level) == expected


def test_synonyms_facing_each_other_are_a_warning():
    assert ("合掌", 2, 3) in found("春满神州千古秀 福临华夏万年新", "warn")


def test_a_particle_may_face_itself():
    assert found("流水之清可鉴 高山之峻堪依", "note") == [("同位重字", 2, 3)]


def test_self_parallel_repeats_need_no_mirror():
    faults = found("山水长青，山花竞放 春风送暖，燕子争飞", "error", "warn")
    assert faults == [("不规则重字", 1, 5)]
    assert check_couplet("山水长青，山花竞放", "春风送暖，燕子争飞").legal


def test_a_lead_in_stands_outside_the_count():
    assert found("对芳草流莺野水 愿远山古寺清风", "error", "warn", "note")[0] == ("领字", 1, 1)
    assert found("对芳草流莺野水 愿远山古寺清风", "error", "warn") == []
    assert found("这芳草流莺野水 那远山古寺清风", "warn") != []


def test_a_long_clause_is_split_where_it_scans():
    assert found("瑞雪迎春万里山河添锦绣 红梅贺岁千家灯火庆团圆", "error", "warn") == []


def test_clause_endings_out_of_the_hoof_pattern_are_a_note():
    text = "风和日丽，春回大地 鸟语花香，福满人间"
    assert found(text, "error", "warn", "note") == [("马蹄韵", 1, 4)]
    assert not check_couplet(*text.split()).strict
