"""Playing a study to its end. Games count in a fixed order, so the result is the same however they are shared out."""

from collections.abc import Callable
from contextlib import closing
from contextvars import copy_context
from itertools import zip_longest
from pathlib import Path
from time import monotonic

from msgspec.structs import replace

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, reading_in, tr
from aarklash.lab.bouts import Outcome, bouts, digest
from aarklash.lab.jobs import GameFailed, Pool
from aarklash.lab.kinds import METHODS, most_games
from aarklash.lab.study import Study, check_size
from aarklash.lab.study_files import write_study
from aarklash.lab.wording import retold, say

_SAVE_EVERY = 1.0
# The interval would hold with fewer, but the estimate would be of little use.
_LEAST_GAMES = 20
# A look at the answer reads every score. There is one after each of so many rounds, and then they thin out.
_LOOKS = 256
# So many crashes end a run, if they are also more than this share of its games.
_MOST_FAILURES, _FAILING_SHARE = 3, 0.02


def extended(study: Study, games: int) -> Study:
    """The study with a higher limit. One that was over goes on to that limit, even if its answer is clear."""
    if games == study.games:
        return study
    if games < study.games:
        raise BadInput(
            tr(
                "the study already allows {games} {games:game|games} for each, and that can only be raised",
                games=study.games,
            )
        )
    stops = study.stops and not (study.done and METHODS[study.kind].is_clear(study))
    study = replace(study, games=games, extended=True, stops=stops, done=False)
    check_size(most_games(study))
    return study


def check_grounds(study: Study) -> None:
    for ground in study.grounds:
        if ground.digest and digest(study, ground) != ground.digest:
            place = say("lab.ground", scenario=ground.scenario_name, table=ground.table_name)
            raise BadInput(
                tr(
                    "{place} is no longer as it was when the study began; put it back, or start a new study",
                    place=place,
                )
            )


def _counted(study: Study, outcome: Outcome) -> Study:
    stage = study.stages[-1]
    if study.kind == "cards" and outcome.slain and len(stage.scores) % len(stage.arms) == 0:
        slain = tuple(map(sum, zip_longest(stage.slain, outcome.slain, fillvalue=0)))
        stage = replace(stage, slain=slain, lost=tuple(map(sum, zip_longest(stage.lost, outcome.lost, fillvalue=0))))
    stage = replace(stage, scores=f"{stage.scores}{outcome.half_points}")
    failures = study.failures + (outcome.failure,) * bool(outcome.failure)
    if outcome.failure and (not study.played or len(failures) >= max(_MOST_FAILURES, _FAILING_SHARE * study.played)):
        raise GameFailed(outcome.failure)
    return replace(study, stages=(*study.stages[:-1], stage), failures=failures)


def _stage_is_over(study: Study) -> bool:
    stage = study.stages[-1]
    rounds, more = divmod(len(stage.scores), study.round_size(stage))
    if len(stage.scores) >= study.size(stage):
        return True
    each = 2 * rounds * (1 if study.opponents else len(stage.arms) - 1)
    due = not more and each >= _LEAST_GAMES and rounds % (1 << (rounds // _LOOKS).bit_length()) == 0
    return study.stops and due and METHODS[study.kind].is_clear(study)


class Run:
    """`study` is whole at every moment, so whatever interrupts `play`, that is what the file is left with."""

    def __init__(self, study: Study, path: Path) -> None:
        self.study, self._path = replace(study, trouble=""), path
        self._saved, self._saved_at = study, monotonic()

    def play(self, pool: Pool, go_on: Callable[[Study], bool] = lambda study: True) -> Study:
        """`go_on` is asked after each game and while waiting. Raises `BadInput` and `GameFailed`."""
        caller = copy_context()
        # Failures are stored, so they are worded in English.
        try:
            with reading_in(ENGLISH):
                return self._play(pool, lambda study: caller.run(go_on, study))
        except GameFailed as error:
            raise GameFailed(retold(str(error))) from None
        except BadInput as error:
            raise BadInput(retold(str(error))) from None

    def _play(self, pool: Pool, go_on: Callable[[Study], bool]) -> Study:
        try:
            if not self.study.done:
                check_grounds(self.study)
            while not self.study.done and go_on(self.study):
                if advanced := METHODS[self.study.kind].advance(self.study):
                    self.study = advanced
                elif _stage_is_over(self.study):
                    self.study = replace(self.study, done=True)
                elif not self._play_stage(pool, go_on):
                    break
        except (BadInput, GameFailed) as error:
            self.study = replace(self.study, trouble=str(error))
            raise
        finally:
            self._save()
        return self.study

    def _play_stage(self, pool: Pool, go_on: Callable[[Study], bool]) -> bool:
        with closing(pool(bouts(self.study))) as outcomes:
            for outcome in outcomes:
                if outcome is not None:
                    self.study = _counted(self.study, outcome)
                    if _stage_is_over(self.study):
                        break
                if monotonic() - self._saved_at > _SAVE_EVERY:
                    self._save()
                if not go_on(self.study):
                    return False
        return True

    def _save(self) -> None:
        if (study := self.study) is not self._saved:
            write_study(self._path, study)
            self._saved, self._saved_at = study, monotonic()
