"""Time each command through `shilian batch`, `shilian chat` and from cold, on an idle machine."""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median, quantiles

TOPICS = """山居听雨 外婆的菜园 第一次坐飞机 年终总结 江边夜跑
旧书店 同学升职 海上日出 冬至饺子 小区的流浪猫""".split()
LONG_TOPIC = "那年我们在江南的小镇上看雨，后来各自远行，再没有见过。" * 18
WORK = {
    "七绝": [f"/poem {topic}" for topic in TOPICS] * 2,
    "七绝, 486-character topic": [f"/poem {LONG_TOPIC}"] * 5,
    "五绝": [f"/poem 五绝 {topic}" for topic in TOPICS],
    "七律": [f"/poem 七律 {topic}" for topic in TOPICS],
    "couplet": [f"/couplet {topic}" for topic in TOPICS] * 2,
    "couplet, 十三言": [f"/couplet 十三言 {topic}" for topic in TOPICS],
    "match, 5 characters": ["/match 竹影扫空阶"] * 10,
    "match, 38 characters": [
        "/match 小院春深，看燕子归来，桃花落去，几度凭栏，又是斜阳芳草外，空余旧梦，且把闲愁付酒"
    ]
    * 5,
}


def shilian(*arguments: str, typed: str = "", **settings: str) -> tuple[float, str]:
    started = time.perf_counter()
    result = subprocess.run(
        [sys.executable, "-m", "shilian", *arguments],
        input=typed.encode(),
        capture_output=True,
        env=os.environ | settings,
        check=True,
    )
    return time.perf_counter() - started, result.stdout.decode()


def writing() -> None:
    commands = ["/poem 庭前卷帘", *(command for listed in WORK.values() for command in listed)]
    pieces = map(json.loads, shilian("batch", "-", typed="\n".join(commands))[1].splitlines()[1:])
    for name, listed in WORK.items():
        seconds = [sum(next(pieces)["timings"].values()) for _ in listed]
        worst = quantiles(seconds, n=20, method="inclusive")[-1]
        print(f"{name}: median {median(seconds):.2f} s, p95 {worst:.2f} s")


def queued() -> None:
    """Through the queue and the database: a long chat less a short one."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"SHILIAN_DATABASE_URL": f"sqlite:///{folder}/chat.db"}
        short, _ = shilian("chat", typed="/poem 庭前卷帘\n", **settings)
        long, _ = shilian(
            "chat", typed="\n".join(["/poem 庭前卷帘", *WORK["七绝"], ""]), **settings
        )
    print(f"七绝 through shilian chat: mean {(long - short) / len(WORK['七绝']):.2f} s")


def cold() -> None:
    for arguments in (["--help"], ["check", "春风吹绿柳，细雨润红桃"], ["poem", TOPICS[0]]):
        seconds = median(shilian(*arguments)[0] for _ in range(3))
        print(f"shilian {arguments[0]} from cold: {seconds:.2f} s")


if __name__ == "__main__":
    writing()
    queued()
    cold()
