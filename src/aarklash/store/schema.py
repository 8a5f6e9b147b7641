"""The tables as they stand. Changing one takes a new `VERSION`, and its file in `migrations/versions`."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, MetaData, String, Table

VERSION = 2
metadata = MetaData()
settings = Table(
    "settings", metadata, Column("name", String, primary_key=True), Column("value", String, nullable=False)
)
games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("updated", Float, nullable=False),
    Column("by_guest", Boolean, nullable=False),
    Column("charter", LargeBinary, nullable=False),
)
# A game is its latest record, then each batch of answers since, so that an answer is a small write.
records = Table(
    "records",
    metadata,
    Column("game", ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("record", LargeBinary, nullable=False),
)
answers, messages = (
    Table(
        name,
        metadata,
        Column("game", ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("data", LargeBinary, nullable=False),
    )
    for name in ("answers", "messages")
)
# A tournament or a campaign, whole. Its bytes carry their own version.
documents = Table(
    "documents",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("updated", Float, nullable=False),
    Column("by_guest", Boolean, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
