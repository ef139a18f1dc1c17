"""Fixtures shared by the tests of the services, and the rule against skipping."""

import os
from contextlib import closing

import pytest

from ops.settings import Settings
from storage.database import Database
from tests.rigs import servers
from tests.rigs.botapi import TOKEN, BotApi
from tests.rigs.running import Processes
from tests.rigs.writers import FakeWriter

NO_SKIP = os.environ.get("SHILIAN_NO_SKIP") == "1"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def _forbid_skip(report):
    if report.skipped and not hasattr(report, "wasxfail") and NO_SKIP:
        report.outcome = "failed"
        report.longrepr = f"SHILIAN_NO_SKIP=1 allows no skip. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _no_real_services(tmp_path_factory):
    """No test, nor a process that it starts, sees the developer's token, database or proxy."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith("SHILIAN_") or name.upper().endswith("_PROXY"):
                patch.delenv(name)
        patch.setenv("SHILIAN_TELEGRAM_API_URL", f"http://127.0.0.1:{servers.free_port()}")
        patch.setenv("SHILIAN_DATABASE_URL", f"sqlite:///{tmp_path_factory.mktemp('data')}/test.db")
        yield


@pytest.fixture(scope="session")
def _postgres_server():
    with servers.postgres() as url:
        yield url


@pytest.fixture
def postgres_url(_postgres_server):
    """An empty database."""
    servers.empty(_postgres_server)
    return _postgres_server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/数据 100%/shilian.db"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def database(database_url):
    """Each of the two databases in turn."""
    with closing(Database.open(database_url)) as opened:
        yield opened


@pytest.fixture
def sqlite(sqlite_url):
    with closing(Database.open(sqlite_url)) as opened:
        yield opened


@pytest.fixture
def redis(tmp_path):
    with closing(servers.RedisServer(tmp_path)) as server:
        server.start()
        yield server


@pytest.fixture
def telegram():
    with closing(BotApi()) as api:
        yield api
    assert api.violations == []


@pytest.fixture
def settings(telegram, sqlite_url):
    return Settings(
        _env_file=None, telegram_token=TOKEN, telegram_api_url=telegram.url, database_url=sqlite_url
    )


@pytest.fixture
def writer():
    fake = FakeWriter()
    yield fake
    fake.go_on.set()


@pytest.fixture
def processes(tmp_path, telegram, sqlite_url):
    with closing(Processes(tmp_path, telegram, sqlite_url)) as started:
        yield started
