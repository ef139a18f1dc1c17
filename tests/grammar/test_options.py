"""Option words, and the limits that they are held to."""

from itertools import permutations

import pytest

from bot.grammar import parse
from models.request import Request


@pytest.mark.parametrize("words", list(permutations(["登山", "五律", "新韵", "仿放翁"])))
def test_options_stand_anywhere(words):
    expected = Request("poem", "登山", "五律", book="新韵", poet="陆游")
    assert parse("/poem " + " ".join(words)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/poem 秋 五言", Request("poem", "秋", "五绝")),
        ("/poem 秋 律诗", Request("poem", "秋", "七律")),
        ("/poem 秋 5言 律诗 engine＝transformer", Request("poem", "秋", "五律")),
        ("/五律 秋", Request("poem", "秋", "五律")),
        (
            "/poem 五絕 新韻 仿王維 秋",
            Request("poem", "秋", "五绝", book="新韵", poet="王维", traditional=True),
        ),
        ("/poem 仿李白", Request("poem", form="七绝", poet="李白")),
        ("/poem ⼭⽔", Request("poem", "山水", "七绝")),
        ("/poem 秋 嵌:明华", Request("acrostic", "秋", "七绝", given="明华")),
        ("/couplet 春 四言", Request("couplet", "春", length=4)),
        ("/couplet 春 十三言", Request("couplet", "春", length=13)),
        ("/couplet １１字 春", Request("couplet", "春", length=11)),
        ("/couplet 嵌： 𠮷彧", Request("couplet", name="𠮷彧")),
        ("/couplet 開業 嵌:「余記」", Request("couplet", "開業", name="余記", traditional=True)),
        ("/acrostic 刘䶮 五言 老师", Request("acrostic", "老师", "五绝", given="刘䶮")),
        ("/acrostic 祝你生日快乐！", Request("acrostic", form="七律", given="祝你生日快乐")),
        ("/acrostic 七律 山高水长", Request("acrostic", form="七律", given="山高水长")),
        ("/acrostic 我要写诗", Request("acrostic", form="七绝", given="我要写诗")),
        ("/acrostic 满江红", Request("acrostic", form="七绝", given="满江红")),
        ("/match 上联：海阔凭鱼跃。 新韵", Request("match", given="海阔凭鱼跃", book="新韵")),
        ("/match “海阔凭鱼跃。”", Request("match", given="海阔凭鱼跃")),
        (
            "/match 风声、雨声,读书声 声声入耳",
            Request("match", given="风声、雨声，读书声，声声入耳"),
        ),
        ("/match " + "山" * 40, Request("match", given="山" * 40)),
        ("/poem " + "山" * 500 + " 五绝", Request("poem", "山" * 500, "五绝")),
    ],
)
def test_options_are_read(text, expected):
    assert parse(text) == expected


@pytest.mark.parametrize("command", ["/poem", "/couplet"])
@pytest.mark.parametrize(
    "topic",
    """仿佛 仿佛若有光 仿古建筑 不想上班 不要太累 祝你开心一点 诗和远方 虞美人
    读宋词有感 李白 一言难尽 八字不合 十字路口 镶嵌工艺 嵌入式工程师 叫花鸡 半夜鸡叫
    西藏头等舱 一对莲花 名字写在沙滩上 <b>&_*[ E=mc2 🌙""".split(),
)
def test_a_topic_that_looks_like_an_option_stays_whole(command, topic):
    request = parse(f"{command} {topic}")
    assert request == Request(command[1:], topic, request.form)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/poem 秋 五绝 七律", "「五绝」和「七律」"),
        ("/poem 秋 五绝 七言", "「五绝」和「七言」"),
        ("/poem 秋 新韵 平水韵", "冲突"),
        ("/poem 秋 九言", "九言"),
        ("/poem 秋 engine=gpt", "gpt"),
        ("/poem 秋 mood=sad", "mood=sad"),
        ("/poem 秋 仿李清照", "李白、杜甫"),
        ("用辛弃疾的风格写首诗", "辛弃疾"),
        ("写一首十二句的诗", "十二句"),
        ("/poem " + "山" * 501, "500"),
        ("山" * 9000, "500"),
        ("/couplet 春 三言", "三言"),
        ("/couplet 春 十四言", "十四言"),
        ("/couplet 春 五绝", "五绝"),
        ("/couplet 春 仿李白", "仿李白"),
        ("/couplet 嵌:明", "二至四"),
        ("/couplet 嵌:明华大酒店", "明华大酒店"),
        ("/couplet 嵌:Tom", "Tom"),
        ("写副对联嵌上店名，店名叫天南海北一家亲", "天南海北一家亲"),
        ("/acrostic 好", "二至八"),
        ("/acrostic 一二三四五六七八九", "二至八"),
        ("/acrostic hello", "hello"),
        ("/acrostic 祝你生日快乐 五绝", "藏不下"),
        ("/match " + "山" * 41, "41"),
        ("/match hello", "汉字"),
        ("/match 海阔凭鱼跃 七绝", "七绝"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in parse(text).fields["error"]


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("/poem 词 秋天", "词"),
        ("/poem 水调歌头 中秋", "水调歌头"),
        ("/poem 沁园春·雪", "沁园春"),
        ("/poem 秋天 排律", "排律"),
        ("/poem 秋天 通韵", "通韵"),
        ("写一首词，关于秋天", "词"),
        ("帮我填一首虞美人", "虞美人"),
        ("写一首关于秋天的现代诗", "现代诗"),
        ("来首五言排律写长江", "五言排律"),
        ("用中华通韵写首诗，写春天", "中华通韵"),
        ("write a haiku about rain", "haiku"),
    ],
)
def test_another_form_is_never_answered_with_a_quatrain(text, what):
    assert parse(text).fields["error"].startswith(f"暂不支持「{what}」")
