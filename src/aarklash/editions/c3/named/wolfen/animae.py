"""The sylvan animae, which the faithful of Destiny summon or recruit."""

from aarklash.cards.profiles import RANK_CATEGORY, Profile, Rank, Size
from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.named.wolfen import WOLFEN
from aarklash.editions.common.asks import AskProfile
from aarklash.editions.common.building.alliances import DESTINY, path_for_cards
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.common.names import goes_by
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.spots import sees_spot
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import rank_of
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.summoning import Controls, summon
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose
from aarklash.kernel.effects import Borne
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REACH = 10
_ANIMAE = AskProfile(
    "sylvan-animae",
    N_("The sylvan animae"),
    Profile(
        name="Sylvan animae",
        people="wolfen",
        rank=Rank.CREATURE,
        cost=10,
        size=Size.SMALL,
        mov=12.5,
        ini=3,
        att=1,
        strength=2,
        defence=2,
        res=3,
        cou=4,
        dis=1,
        abilities=("Being of Destiny/3",),
    ),
)


def _by_rank(table: Table, faithful: int, borne: Borne, times: int) -> int:
    return times + rank_of(table, faithful) - 1


def _summon(table: Table, cast: Cast, faithful: int) -> Rule[None]:
    if table[faithful].pose is None:
        return

    def in_view(at: Pose) -> None:
        if not sees_spot(table, faithful, at.x, at.y):
            raise Refused("refusal.spot-unseen", subject=faithful)

    yield from summon(table, faithful, _ANIMAE.of(table, faithful), faithful, _REACH, in_view)


def _brings(card: Profile) -> int:
    """How many animae a fighter lets his army recruit."""
    if card.aspects is None or path_for_cards(card.people) != DESTINY:
        return 0
    return (1 << RANK_CATEGORY[card.rank]) + (2 if goes_by(card, ("Syriak",)) else card.character)


def _within_the_quota(table: Table, animae: int, about: About) -> bool:
    army = [one for one in table.state.fighters if one.seat == table[animae].seat]
    recruited = sum(table.has(one.id, about.style) for one in army if one.id <= animae)
    return recruited <= sum(_brings(one.profile) for one in army)


EFFECTS = (
    WOLFEN.miracle(
        N_("Sylvan Animae Summoning"),
        N_(
            "A sylvan animae appears on the ground, within 10 cm of the faithful and in his sight. A Devout may call "
            "it once a round, a Zealot twice, a Dean three times and an Avatar four."
        ),
        ready=(Invokes(), Changes(Hook.FREQUENCY, _by_rank, when=Styled("sylvan-animae-summoning"))),
        paths=("paths-of-destiny",),
        fervour=2,
        difficulty=6,
        reach=_REACH,
        needs=Controls(_ANIMAE),
        outcomes=(Then(_summon),),
        texts={"frequency": N_("1 to 4, by rank")},
        asks=(_ANIMAE,),
        aliases=("Invocation d'Animae Sylvestre",),
        cost=15,
    ),
    # The animae are of no one people.
    Section(WOLFEN.heading).innate(
        N_("Sylvan Animae Recruitment"),
        N_(
            "An army recruits sylvan animae only for its faithful of the Paths of Destiny: 2 for each Devout, 4 for "
            "each Zealot, 8 for each Dean and 16 for each Avatar, with 1 more for a Character and 2 more for Syriak."
        ),
        Requires(Holds(_within_the_quota), "army.sylvan-animae"),
        bearers=("Sylvan animae", "Animae sylvestre"),
    ),
)
