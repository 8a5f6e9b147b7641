"""The project's own scenario cards. Each is written to be played against one other, and can be against any."""

from typing import Any

from aarklash.cards.profiles import slug
from aarklash.editions.common.define import effect
from aarklash.editions.skirmish.incarnation.experience import GROUP
from aarklash.editions.skirmish.incarnation.terms import Bonus, Denouement, Goal, ScenarioCard
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import N_


def _card(name: str, history: str, **figures: Any) -> Effect:
    return effect(
        "scenario", GROUP, name, history, card=ScenarioCard(id=slug(name), name=name, history=history, **figures)
    )


def _then(text: str, **bonus: Any) -> Denouement:
    return Denouement(text=text, bonus=Bonus(**bonus))


EFFECTS = (
    _card(
        N_("The Blood Price"),
        N_("The one who burnt your village has gone to ground in the fen. Your trackers close in from every side."),
        objective=Goal(kind="slay"),
        duration=3,
        deployment="hunt",
        points=200,
        resurrection=4,
        victory=_then(N_("The debt is paid, and the tale runs ahead of you."), courage=1),
        defeat=_then(N_("Your quarry slips away in the mist, and some of your trackers go home."), points=-20),
        table="black-fen",
        against="the-long-night",
    ),
    _card(
        N_("The Long Night"),
        N_("Your camp is a patch of dry ground, and there are torches among the reeds. Help comes at dawn."),
        objective=Goal(kind="survive", amount=50, hero=True),
        duration=3,
        deployment="entrenchment",
        points=200,
        resurrection=3,
        victory=_then(N_("The sun finds you standing. Those who lived have learnt from it."), cards=1),
        defeat=_then(N_("The relief finds only ashes, and a few who crawled into the reeds."), wounded=True),
        table="black-fen",
        against="the-blood-price",
    ),
    _card(
        N_("Hold the Crossroads"),
        N_("Four roads meet here, and your army's wagons need all of them. Form a line and do not give a step."),
        objective=Goal(kind="hold", where="centre"),
        duration=2,
        deployment="defense",
        points=300,
        resurrection=5,
        victory=_then(N_("The wagons roll through, and leave you your share."), points=30),
        defeat=_then(N_("The line broke, and nobody trusts his neighbour now."), discipline=-1),
        table="crossroads",
        against="through-the-lines",
    ),
    _card(
        N_("Through the Lines"),
        N_("A besieged town waits beyond the enemy. It needs swords on its walls, and not heroes dead on the road."),
        objective=Goal(kind="escape", amount=40),
        duration=4,
        deployment="overflowing",
        points=300,
        resurrection=5,
        victory=_then(N_("The gates open for you, and the garrison falls in behind."), points=30),
        defeat=_then(N_("You watch the town's smoke from the wrong side of the hills."), courage=-1),
        table="crossroads",
        against="hold-the-crossroads",
    ),
    _card(
        N_("Fire the Granaries"),
        N_("The enemy's winter lies in three barns behind his camp. Your raiders carry pitch and flint."),
        objective=Goal(kind="burn", amount=3, where="enemy"),
        duration=3,
        deployment="battle",
        points=150,
        resurrection=5,
        victory=_then(N_("Three fires light your way home. The raid will be taught to recruits."), discipline=1),
        defeat=_then(N_("The barns stand, and it is your own troops who go hungry."), points=-20),
        act=1,
        table="open-ground",
        against="no-quarter",
    ),
    _card(
        N_("No Quarter"),
        N_("These raiders have come once too often. This time, too few must go back to tell the way."),
        objective=Goal(kind="slaughter", amount=70),
        duration=None,
        deployment="defense",
        points=150,
        resurrection=6,
        victory=_then(N_("The crows will carry the news. Your veterans have much to teach."), cards=1),
        defeat=_then(N_("They will be back, and your troops know it."), courage=-1),
        act=1,
        table="open-ground",
        against="fire-the-granaries",
    ),
    _card(
        N_("The Vigil"),
        N_("Your leader has sworn to watch until dawn in the ruined abbey. No blade may cross his while he prays."),
        objective=Goal(kind="vigil", amount=5, where="home", hero=True),
        duration=3,
        deployment="entrenchment",
        points=300,
        resurrection=3,
        victory=_then(N_("The vow is kept, and something in the ruins has heard it."), courage=1, cards=1),
        defeat=_then(N_("The vow is broken, and the wound that broke it will not close."), wounded=True),
        table="ruined-abbey",
        against="the-saint-s-bones",
    ),
    _card(
        N_("The Saint's Bones"),
        N_("A reliquary lies in the abbey's crypt, and strangers have camped on top of it. Bring it out."),
        objective=Goal(kind="retrieve", where="centre"),
        duration=4,
        deployment="siege",
        points=300,
        resurrection=4,
        victory=_then(N_("Pilgrims follow the reliquary, and some of them are armed."), points=40),
        defeat=_then(N_("You come back empty-handed, and your officers blame each other."), discipline=-1),
        table="ruined-abbey",
        against="the-vigil",
    ),
    _card(
        N_("The Last Threshold"),
        N_("Every road has led here. The one who waits is all that your hero has refused to become."),
        objective=Goal(kind="slay", hero=True),
        duration=4,
        deployment="battle",
        points=300,
        resurrection=5,
        victory=_then(N_("It is over, and the songs have already begun."), courage=1),
        defeat=_then(N_("Your hero was not ready. The enemy will wait."), wounded=True),
        act=3,
        table="ruined-abbey",
    ),
)
