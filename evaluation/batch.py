"""Run chat commands through `shilian batch` with default settings, one process a core."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SETS = Path(__file__).parent / "sets"
PROCESSES = 2  # fixed, since a line's seed depends on its share


def read_set(name: str) -> list[str]:
    return (SETS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def answer(commands: list[str]) -> list[dict[str, Any]]:
    def run(share: int) -> list[dict[str, Any]]:
        result = subprocess.run(
            [sys.executable, "-m", "shilian", "batch", "-", "--seed", str(share)],
            input="\n".join(commands[share::PROCESSES]).encode(),
            stdout=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            check=True,
        )
        return [json.loads(line) for line in result.stdout.splitlines()]

    with ThreadPoolExecutor(PROCESSES) as pool:
        shares = list(pool.map(run, range(PROCESSES)))
    return [shares[index % PROCESSES][index // PROCESSES] for index in range(len(commands))]
