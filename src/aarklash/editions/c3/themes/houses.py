"""The Houses of Sarlath, Lazarian and Mantis."""

from msgspec.structs import replace

from aarklash.editions.c3.themes.bonds import CHARACTER, Faction, Spokesman, costs, with_it
from aarklash.editions.c3.themes.paradox import PARADOX
from aarklash.editions.common.conditions import All, AnyOf, Friend, Is, Other
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.names import key_of
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import Holds, OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import in_aura_of_faith, is_faithful
from aarklash.editions.skirmish.pieces import Aura, Changes, Radiates, Script
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.healing import REGENERATION_BONUS
from aarklash.editions.skirmish.talents.mutagen import MUTAGEN_DICE
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

SARLATH = Faction("Obscure House: Sarlath", "acheron", "Sarlath", "paradox", ("Asura",))
LAZARIAN = Faction("Obscure House: Lazarian", "acheron", "Lazarian", "charnel", ("Iandorias",))
MANTIS = Faction("Obscure House: Mantis", "acheron", "Mantis", "supremacy", ("Feyd",))
CHAMPION = AnyOf((CHARACTER, Is(Hook.BATTLE_MAGIC), Is(Hook.BATTLE_FAITH)))
LEADS = (Grant("leadership", 10, printed=True, raises=10, cap=999), Grant("authority", printed=True))
_MOST_ASIDE, _MOST_GOSPEL = 3, 6


def _put_aside(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[bearer].seat
    camp, prophets = table.state.camps[seat], sum(not table[one].out for one in with_it(table, bearer, borne.effect))
    most = min(prophets, _MOST_ASIDE, len(camp.pile))
    options = [Answer("put-aside", values=(count,)) for count in range(most, -1, -1)]
    if count := (yield from choose(seat, "put-aside", options)).values[0]:
        table.update_camp(seat, pile=camp.pile[count:], reserve=camp.reserve + camp.pile[:count])
        table.emit("event.puts-aside", seat=seat, count=count)


def _mutant_anyway(table: Table, bearer: int, about: About) -> bool:
    rest = tuple(one for one in table[bearer].effects if one.effect != "charnel")
    return "mutagenic" in table.ruleset.kit(rest).ids


class _Gospel(Aura, frozen=True):
    """Unlike other auras, it adds up over those who bear it."""

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        me = table[fighter]
        if me.seat != table[source].seat or me.pose is None or not is_faithful(table, fighter):
            return None
        preachers = [one for one in with_it(table, fighter, borne.effect) if table[one].pose is not None]
        count = sum(one == fighter or in_aura_of_faith(table, fighter, one) for one in preachers)
        heard = count and key_of(me.profile.cult or "") == "salauel"
        return Borne(borne.effect, min(count, _MOST_GOSPEL)) if heard else None


STANDING_ORDERS = {"talents": ("put-aside",)}
EFFECTS = (
    SARLATH.shared(
        N_("Paradox"),
        N_(
            "1 A.P. The camp rolls a die for every 250 A.P. of such fighters before the approach. Each may once be "
            "the result of a divination roll or an Initiative, Attack, Defence, Aim or Power test, theirs or an "
            "enemy's."
        ),
        *PARADOX,
        dues=1,
    ),
    SARLATH.element(
        N_("Air"),
        N_("A magician Character masters Air in place of one of his Elements other than Darkness."),
        "darkness",
        id="air-of-sarlath",
        aliases=("Air (Sarlath)",),
    ),
    SARLATH.solo(
        N_("Prophetic insanity"),
        N_("For each such Character in play, up to three, one more card may begin the round in the reserve."),
        Script(Hook.STRATEGY, _put_aside, when=Spokesman("prophetic-insanity")),
        to=(CHARACTER,),
        cost=8,
    ),
    LAZARIAN.shared(
        N_("Charnel"),
        N_("3 A.P. Has Mutagenic/-1. If he is Mutagenic anyway, he rolls a second die for it and keeps the better."),
        Adds(MUTAGEN_DICE, 1, when=Holds(_mutant_anyway)),
        grants=(Grant("mutagenic", -1, printed=True),),
        dues=3,
    ),
    LAZARIAN.solo(
        N_("Mystic"),
        N_("Has Consciousness. It costs a magician or a faithful 8 A.P."),
        costs(lambda card: 4 * is_mystic(card)),
        grants=(Grant("consciousness", printed=True),),
        cost=4,
    ),
    LAZARIAN.solo(
        N_("Resurrection"),
        N_(
            "For a Character, a Warrior-mage or a Warrior-monk. He and the Lazarians within 10 cm add 1 to their "
            "first Regeneration roll of each round."
        ),
        Radiates(Adds(REGENERATION_BONUS, 1), All((Friend(), OtherWithin(10), Other(LAZARIAN.bound)))),
        to=(CHAMPION,),
        cost=10,
        id="resurrection-of-lazarian",
    ),
    MANTIS.shared(
        N_("Supremacy"),
        N_("2 A.P. for a Character, who wins ties on tests other than of Attack, Defence and Courage."),
        *(
            Changes(TEST[stat], lambda table, bearer, borne, test: replace(test, wins_ties=True), when=CHARACTER)
            for stat in (Stat.INI, Stat.STR, Stat.RES, Stat.AIM, Stat.DIS, Stat.POW, Stat.FAITH)
        ),
        dues=2,
        characters_pay=True,
    ),
    MANTIS.solo(
        N_("Prince of Darkness"),
        N_("A Character has Authority, and Leadership/10 or 10 cm more of it. It costs twice his printed FEAR."),
        costs(lambda card: 2 * (card.fear or 0)),
        to=(CHARACTER,),
        grants=(*LEADS, "lord-of-the-dead"),
    ),
    MANTIS.solo(
        N_("Gospel of Evil"),
        N_("Friendly faithful of Salaüel add 1 to divination for each such Character in their aura of faith, up to 6."),
        _Gospel(Bonus(X(), on=(Stat.FAITH,))),
        to=(CHARACTER,),
        cost=3,
    ),
)
