"""The schema. Times are seconds since the epoch. Each change needs a revision in `migrations/`.

A channel is one way in and out, such as a Telegram bot or a terminal; chat ids are the channel's.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# SQLite counts only an INTEGER key, which has 64 bits there.
Key = BigInteger().with_variant(Integer, "sqlite")

# What has been acted on, so that a second delivery does nothing.
receipts = Table(
    "receipts",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("created_at", Double, nullable=False),
    Index("ix_receipts_age", "created_at"),
)

chats = Table(
    "chats",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("chat_id", BigInteger, primary_key=True, autoincrement=False),
    Column("blocked_at", Double),  # since when the chat has shut the bot out
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Key, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("chat_id", BigInteger, nullable=False),
    Column("thread_id", BigInteger),
    Column("reply_to", BigInteger),
    Column("person_id", BigInteger, nullable=False),
    Column("request", JSON, nullable=False),
    Column("state", Text, nullable=False),
    Column("turn", BigInteger, nullable=False),  # a chat has at most one job in each turn
    Column("attempts", Integer, nullable=False),
    Column("worker", Text),
    Column("lease_until", Double),
    Column("created_at", Double, nullable=False),
    Column("closed_at", Double),
    Index("ix_jobs_queue", "state", "turn", "id"),
    Index("ix_jobs_chat", "channel", "chat_id", "state", "turn"),
    sqlite_autoincrement=True,
)

# A button outlives a deleted result, so an id is never used twice.
results = Table(
    "results",
    metadata,
    Column("id", Key, primary_key=True),
    Column("job_id", ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("piece", JSON, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("engine", Text, nullable=False),
    Column("weights", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# A message is one of: a text, a result to render, or the name of an apology.
outbox = Table(
    "outbox",
    metadata,
    Column("id", Key, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("chat_id", BigInteger, nullable=False),
    Column("thread_id", BigInteger),
    Column("reply_to", BigInteger),
    Column("text", Text),
    Column("result_id", ForeignKey("results.id", ondelete="CASCADE")),
    Column("apology", Text),
    Column("state", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("closed_at", Double),
    Index("ix_outbox_queue", "channel", "state", "chat_id", "id"),
    Index("ix_outbox_result", "result_id"),
    Index("ix_outbox_age", "created_at"),
    sqlite_autoincrement=True,
)

ratings = Table(
    "ratings",
    metadata,
    Column("result_id", ForeignKey("results.id", ondelete="CASCADE"), primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("score", Integer, nullable=False),
    Column("rated_at", Double, nullable=False),
    CheckConstraint("score BETWEEN 1 AND 5", name="score"),
)
