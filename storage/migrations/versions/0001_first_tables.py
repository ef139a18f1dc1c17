"""Receipts, chats, jobs, results, the outbox and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Key = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("channel", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Index("ix_receipts_age", "created_at"),
    )
    op.create_table(
        "chats",
        sa.Column("channel", sa.Text, primary_key=True),
        sa.Column("chat_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("blocked_at", sa.Double),
    )
    op.create_table(
        "jobs",
        sa.Column("id", Key, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("chat_id", sa.BigInteger, nullable=False),
        sa.Column("thread_id", sa.BigInteger),
        sa.Column("reply_to", sa.BigInteger),
        sa.Column("person_id", sa.BigInteger, nullable=False),
        sa.Column("request", sa.JSON, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("turn", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("worker", sa.Text),
        sa.Column("lease_until", sa.Double),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("closed_at", sa.Double),
        sa.Index("ix_jobs_queue", "state", "turn", "id"),
        sa.Index("ix_jobs_chat", "channel", "chat_id", "state", "turn"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "results",
        sa.Column("id", Key, primary_key=True),
        sa.Column(
            "job_id", Key, sa.ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False, unique=True
        ),
        sa.Column("piece", sa.JSON, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("engine", sa.Text, nullable=False),
        sa.Column("weights", sa.Text, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "outbox",
        sa.Column("id", Key, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("chat_id", sa.BigInteger, nullable=False),
        sa.Column("thread_id", sa.BigInteger),
        sa.Column("reply_to", sa.BigInteger),
        sa.Column("text", sa.Text),
        sa.Column("result_id", Key, sa.ForeignKey("results.id", ondelete="CASCADE")),
        sa.Column("apology", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("closed_at", sa.Double),
        sa.Index("ix_outbox_queue", "channel", "state", "chat_id", "id"),
        sa.Index("ix_outbox_result", "result_id"),
        sa.Index("ix_outbox_age", "created_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ratings",
        sa.Column(
            "result_id", Key, sa.ForeignKey("results.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("person_id", sa.BigInteger, primary_key=True),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("rated_at", sa.Double, nullable=False),
        sa.CheckConstraint("score BETWEEN 1 AND 5", name="score"),
    )
