"""A writer that needs no model, and whose topic says how it misbehaves."""

import os
import signal
import threading
from pathlib import Path

from models.request import Piece, RefusalError
from tests.rigs.waiting import until

REFUSAL = "这个题目写不了。"


def piece(seed=1, topic="秋", fingerprint=None):
    lines = ["秋风吹落叶", "明月照空山", "客子何时返", "孤云独自还"]
    return Piece("poem", lines, "五绝", "fake", "none", seed, fingerprint or str(seed), title=topic)


class FakeWriter:
    def __init__(self):
        self.orders = []
        self.go_on = threading.Event()

    def write(self, order, deadline=None):
        self.orders.append(order)
        match order.request.topic:
            case "崩溃":
                raise RuntimeError("the writer broke")
            case "超时":
                raise TimeoutError
            case "拒绝":
                raise RefusalError(REFUSAL)
            case "等待":
                until(lambda: self.go_on.is_set() or Path("go_on").exists())
            case "暴毙" if not Path("died_once").exists():
                Path("died_once").touch()
                os.kill(os.getpid(), signal.SIGKILL)
        return piece(order.seed, order.request.topic)
