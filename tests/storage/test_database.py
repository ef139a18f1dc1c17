import multiprocessing
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import delete, exc, inspect, text

from storage import jobs, migrations, ratings, tables
from storage.chats import Address
from storage.database import Database, OpenError
from tests.rigs.running import rows
from tests.rigs.servers import free_port
from tests.rigs.writers import piece


@pytest.fixture
def rated(database):
    database.write(jobs.add, Address("here", 1), 1, {})
    [job] = database.write(jobs.claim, "a", 1, 60).jobs
    database.write(jobs.finish, job, piece().to_json())
    database.write(ratings.rate, 1, 1, 5)
    return database


@pytest.fixture
def next_revision(tmp_path, monkeypatch):
    def write(body):
        copy = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        head = max(path.name for path in copy.glob("versions/*.py")).partition("_")[0]
        (copy / "versions/next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', '{head}'\ndef upgrade():\n    {body}\n"
        )
        monkeypatch.setattr(migrations, "__file__", str(copy / "__init__.py"))

    return write


def test_the_migrations_build_the_declared_schema(database):
    differences = database.read(
        lambda connection: compare_metadata(MigrationContext.configure(connection), tables.metadata)
    )
    assert differences == []


def test_processes_may_start_together_on_an_empty_database(database_url):
    fork = multiprocessing.get_context("fork")
    starters = [fork.Process(target=Database.open, args=(database_url,)) for _ in range(4)]
    for starter in starters:
        starter.start()
    for starter in starters:
        starter.join()
    assert [starter.exitcode for starter in starters] == [0] * 4


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(rated, database_url, next_revision):
    next_revision(
        "with op.batch_alter_table('jobs') as t: t.alter_column('request', nullable=True)"
    )
    Database.open(database_url).close()
    assert len(rows(rated, tables.ratings)) == 1


def test_a_failed_migration_leaves_nothing_behind(database, database_url, next_revision):
    next_revision("op.create_table('half', sa.Column('a', sa.Integer)); op.execute('nonsense')")
    with pytest.raises(OpenError, match="syntax"):
        Database.open(database_url)
    assert not inspect(database.engine).has_table("half")


def test_a_database_from_a_newer_release_is_refused(database, database_url):
    database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(OpenError, match="newer release"):
        Database.open(database_url)


def test_the_schema_holds_its_constraints(rated):
    with pytest.raises(exc.IntegrityError):
        rated.write(ratings.rate, 1, 1, 6)
    rated.write(lambda connection: connection.execute(delete(tables.jobs)))
    assert rows(rated, tables.ratings) == []


@pytest.mark.parametrize(
    "url",
    [
        "shilian.db",
        "sqlite://",
        "sqlite:///{folder}",
        "sqlite:///{folder}/text",
        "sqlite:///{folder}/text/shilian.db",
        "mysql://me:hunter2@127.0.0.1:{port}/x",
        "postgresql://me:hunter2@127.0.0.1:{port}/x",
    ],
)
def test_an_unusable_database_is_one_line_without_the_password(tmp_path, url):
    (tmp_path / "text").write_text("not a database" * 100)
    with pytest.raises(OpenError, match=r"^[^\n]+$") as raised:
        Database.open(url.format(folder=tmp_path, port=free_port()))
    assert "hunter2" not in str(raised.value)
