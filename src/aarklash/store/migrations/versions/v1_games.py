"""Games, with their answers and messages."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, String

revision = "1"
down_revision = None


def _game() -> Column[str]:
    return Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table("settings", Column("name", String, primary_key=True), Column("value", String, nullable=False))
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("updated", Float, nullable=False),
        Column("by_guest", Boolean, nullable=False),
        Column("charter", LargeBinary, nullable=False),
    )
    op.create_table("records", _game(), Column("record", LargeBinary, nullable=False))
    for name in ("answers", "messages"):
        op.create_table(
            name, _game(), Column("number", Integer, primary_key=True), Column("data", LargeBinary, nullable=False)
        )
