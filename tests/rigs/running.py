"""The services as processes, and what they leave in the database."""

import os
import subprocess
import sys
from pathlib import Path

from sqlalchemy import select

from tests.rigs.botapi import SECRET, TOKEN
from tests.rigs.waiting import PATIENCE

ROOT = Path(__file__).parents[2]
REAL, FAKE = "shilian", "tests.rigs.launch"


def rows(database, table):
    query = select(table).order_by(*table.primary_key)
    return database.read(lambda connection: connection.execute(query).all())


class Processes:
    """Starts commands against one loopback Telegram, and sees that none logs the token."""

    def __init__(self, folder, telegram, database_url):
        self.folder = folder
        self.settings = {
            "telegram_token": TOKEN,
            "telegram_api_url": telegram.url,
            "database_url": database_url,
        }
        self._logs = {}

    def start(self, module, command, **settings):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1"}
        for name, value in (self.settings | settings).items():
            environment[f"SHILIAN_{name.upper()}"] = str(value)
        log = self.folder / f"{len(self._logs)}-{command}.log"
        with log.open("w") as stderr:
            process = subprocess.Popen(
                [sys.executable, "-m", module, command],
                cwd=self.folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                encoding="utf-8",
            )
        self._logs[process] = log
        return process

    def log(self, process):
        return self._logs[process].read_text(encoding="utf-8")

    def stop(self, process):
        """SIGTERM ends a service cleanly."""
        process.terminate()
        assert process.wait(PATIENCE) == 0
        assert "Traceback" not in self.log(process)

    def close(self):
        for process in self._logs:
            with process:
                process.kill()
        for process in self._logs:
            sys.stderr.write(self.log(process))  # pytest shows it if the test failed
            assert SECRET not in self.log(process)
