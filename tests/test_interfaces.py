from tests.interfaces import offered, promised


def test_all_that_was_released_is_still_there_and_all_that_is_there_is_listed():
    now, before = offered(), promised()
    assert sorted(before - now) == [], "programs rely on these"
    assert sorted(now - before) == [], "run `python -m tests.interfaces`"
