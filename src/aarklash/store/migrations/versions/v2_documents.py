"""The club's documents: tournaments and campaigns."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, LargeBinary, String

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "documents",
        Column("id", String, primary_key=True),
        Column("kind", String, nullable=False),
        Column("updated", Float, nullable=False),
        Column("by_guest", Boolean, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
