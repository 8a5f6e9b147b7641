import pytest

from tests.rooms.players import open_server


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One server, for the tests that keep to their own tournament."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AARKLASH_HOME", str(tmp_path_factory.mktemp("club")))
        server = open_server()
    with server as client:
        yield client
