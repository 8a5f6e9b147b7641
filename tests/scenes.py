"""A scene shows one effect at work. It is played twice: as it is, and with that effect switched off."""

from functools import partial

from tests.stage import Stage


def scene(effect, expect, *, on=Stage, **stage_options):
    """Make a test of a function that plays on a stage and returns what came of it."""

    def make(play):
        def test():
            assert play(on(**stage_options)) == expect
            assert play(on(off=[effect], **stage_options)) != expect, f"the scene does not need {effect}"

        test.__name__, test.__doc__, test.effect = play.__name__, play.__doc__, effect
        return test

    return make


def scenes_of(edition):
    """`scene`, on a stage of that edition."""
    return partial(scene, edition=edition)
