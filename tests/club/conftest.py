from tests.rooms.players import client  # noqa: F401
