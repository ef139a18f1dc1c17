import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.script import is_han, is_traditional, simplified, traditional

ANY_TEXT = st.text(
    st.characters(exclude_categories=()) | st.sampled_from("发里干云頭髮裡乾雲著𠮷\0")
)


@pytest.mark.parametrize("character", "诗詩彧䶮𠮷〇")
def test_rare_characters_are_han(character):
    assert is_han(character)


@pytest.mark.parametrize("text", ["a", "，", "😀", "あ", "", "诗歌"])
def test_nothing_else_is_a_han_character(text):
    assert not is_han(text)


@pytest.mark.parametrize(
    "text", ["皇后", "乾坤", "著名", "余", "出入平安", "慰藉", "王乾", "写给张錚的诗", "poem", ""]
)
def test_text_that_could_be_simplified_is_not_traditional(text):
    assert not is_traditional(text)


@pytest.mark.parametrize("text", ["秋天來了", "余記", "雨後", "掛住屋企", "請幫我寫一副对联"])
def test_traditional_text_is_recognised(text):
    assert is_traditional(text)


def test_regional_variants_simplify_alike():
    assert simplified("為爲 裡裏 衛衞 線綫 頭髮 乾坤") == "为为 里里 卫卫 线线 头发 乾坤"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(ANY_TEXT)
def test_conversion_changes_only_han_characters_and_keeps_their_places(text):
    for converted in (simplified(text), traditional(text)):
        assert all(a == b or is_han(a) for a, b in zip(text, converted, strict=True))


@pytest.mark.parametrize(
    "line",
    """為有源頭活水來 白雲千載空悠悠 子曰詩云 夢裡不知身是客 千里江陵一日還
    白髮三千丈 春來發幾枝 空山新雨後 皇后 窗明几淨 餘音繞梁 北斗闌干南斗斜
    百般紅紫鬥芳菲 夜半鐘聲到客船 造化鍾神秀 江楓漁火對愁眠 遊子身上衣 北風捲地白草折
    讀書破萬卷 衝寒踏雪 香陣沖天 晴川歷歷漢陽樹 新曆 門前繫馬 明月松間照 人面桃花 麵包
    五穀豐登 空谷幽蘭 癸丑 范蠡 風範 春風浩蕩 萬里長征人未還 征人 象徵 蠟炬成灰淚始乾
    老幹新枝 何須怨楊柳 樓臺煙雨中 天台 煙草 千秋千古 採菊東籬下 文采 清溪 曲徑通幽處
    著名""".split(),
)
def test_verse_comes_back_in_everyday_traditional_forms(line):
    assert traditional(simplified(line)) == line


def test_own_words_stay_as_typed_wherever_they_occur():
    assert traditional("余记有余，余记兴隆", own=["余記"]) == "余記有餘，余記興隆"
    assert traditional("云里", own=["雲裏", ""]) == "雲裏"


def test_kept_places_win():
    assert traditional("余香余韵", keep={0: "余"}) == "余香餘韻"
