"""Bringing a database up to today's tables."""

from contextlib import closing
from pathlib import Path

from aarklash.kernel.formats import too_new
from aarklash.kernel.language import tr
from aarklash.store.connections import StoreFailed, engine_for, failing_clearly, looking_at, transaction
from aarklash.store.schema import VERSION


def upgrade(path: Path, name: Path) -> None:
    """All or nothing. A file that is not ours, or is a later release's, is not written to."""
    if (revision := _revision(path)) == str(VERSION):
        return
    if revision is not None and revision not in map(str, range(1, VERSION)):
        raise too_new(name, revision, VERSION)
    from alembic import command  # it is slow to import, and seldom needed
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    # Alembic alters a table by copying it and dropping the old one, which would delete the rows that refer to it.
    engine = engine_for(path, foreign_keys=False)
    try:
        with transaction(engine, writing=True) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()


def _revision(path: Path) -> str | None:
    with failing_clearly(), closing(looking_at(path)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
        if not tables:
            return None
        if "alembic_version" in tables:
            for (revision,) in connection.execute("SELECT version_num FROM alembic_version").fetchall():
                return str(revision)
    raise StoreFailed(tr("it is another program's database"))
