"""What frames and standing facts tell a client."""

from msgspec.structs import replace

from aarklash.editions.skirmish.showing.picture import frame
from aarklash.editions.skirmish.state import Marker, State


def test_no_frame_tells_which_counter_was_made_the_trap():
    def laid(*sides):
        markers = tuple(Marker("minelayer", 0, 0, x, 0, real) for x, real in enumerate(sides))
        return State(agenda=(), fighters=(), markers=markers)

    before = laid(True, False)
    assert frame(before, laid(True, False)) == frame(before, laid(False, True)) == {}
    sprung = replace(before, markers=(replace(before.markers[0], shown=True), before.markers[1]))
    assert [one["real"] for one in frame(before, sprung)["markers"]] == [True, None]
