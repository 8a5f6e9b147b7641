"""The cannon and the stone of the pirate clan."""

from msgspec.structs import replace

from aarklash.cards.profiles import Calibre, Machine, Profile, Rank, Size, Weapon, slug
from aarklash.editions.c3.belongings.limits import ONE_AN_ARMY
from aarklash.editions.c3.named.no_dan_kar import GOBLINS
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.names import goes_by
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.crews import is_servant
from aarklash.editions.skirmish.mystic.incantation import recovered
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.exchanges import KEEPS_WARDS
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_GUNNERS = ("Goblin gunner", "Goblin buccaneer", "Canonnier gobelin", "Flibustier gobelin", "Boucanier gobelin")
_PIRATES = ("Krill", "pirate")
_GEMS, _DICE = "gems-in-the-stone", "dice-of-the-stone"
# The stone's POW, which is also the gems that it begins with; and the gems that one die costs.
_POW, _A_DIE = 2, 2


def _as_the_book_says(card: Profile) -> Profile:
    machine = Machine(structure=5, weight=3, crew=1, substitute_aim=2, substitute_dis=2)
    weapon = Weapon(card.name, 10, (20.0, 35.0, 50.0), Calibre.LIGHT)
    abilities = card.abilities + ("Inalterable",) * (not card.prints("inalterable"))
    return replace(
        card, res=10, size=Size.SMALL, rank=Rank.SPECIAL, machine=machine, weapon=weapon, abilities=abilities
    )


def _is_served_by_gunners(table: Table, bearer: int, about: About) -> bool:
    servants = [one for one in table.state.fighters if is_servant(table, one.id, bearer)]
    return all(goes_by(one.profile, _GUNNERS) for one in servants)


def _is_a_pirate(table: Table, bearer: int, about: About) -> bool:
    card, clan = table[bearer].profile, table.setup.armies[table[bearer].seat].affiliation
    return card.people == GOBLINS.people and (goes_by(card, _PIRATES) or bool(clan and "pirate" in slug(clan.name)))


def _gems(table: Table, bearer: int) -> int:
    return table.count(bearer, _GEMS) if table.has(bearer, _GEMS) else _POW


def _recover(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if room := 2 * _POW - _gems(table, bearer):
        terms = ((source_of(borne), _POW),)
        test = table.edition.test(
            stat=Stat.POW, fighter=bearer, seat=table[bearer].seat, terms=terms, margin=ANY_MARGIN
        )
        gained = min(recovered((yield test), 1), room)
        table.gain(bearer, _GEMS, x=_gems(table, bearer) + gained)
        table.emit("event.stone-recovers", subject=bearer, count=gained, held=_gems(table, bearer))


def _buy_dice(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    gems = _gems(table, bearer)
    options = [Answer("stone-dice", bearer, values=(dice, _A_DIE * dice)) for dice in range(gems // _A_DIE, 0, -1)]
    options.append(Answer("decline", bearer))
    answer = yield from choose(table[bearer].seat, "stone-dice", options, subject=bearer, held=gems)
    if answer.values:
        table.gain(bearer, _GEMS, x=gems - answer.values[1])
        table.gain(bearer, _DICE, Until.COMBAT, answer.values[0])
        table.emit("event.stone-dice", subject=bearer, count=answer.values[0])


EFFECTS = (
    GOBLINS.innate(
        N_("The Argument"),
        N_(
            "A Small, Inalterable, immobile machine of 16 A.P.: RES 10, 5 S.P., Weight 3, light artillery of STR 10 "
            "and range 20-35-50. Its one servant is a goblin gunner or buccaneer. A substitute needs AIM 2 and DIS 2."
        ),
        Requires(Holds(_is_served_by_gunners), "army.own-servants"),
        reprints=lambda card: card if card.machine is None else _as_the_book_says(card),
        bearers=("Argument",),
        aliases=("L'Argument",),
        lacks=N_("The book gives no profile for its gunners and buccaneers: put yours in its crew."),
    ),
    GOBLINS.artefact(
        N_("Stone of Survival"),
        N_(
            "For one Character of the goblin pirates. It begins with 2 gems, holds 4, and recovers them as an Initiate "
            "of POW 2. Before Initiative, every 2 gems buy a defence die that earns no counter-attack, and that "
            "nothing takes away or forces into attack."
        ),
        Script(Hook.MANA, _recover),
        Script(Hook.BEFORE_INITIATIVE, _buy_dice),
        Requires(Holds(_is_a_pirate), "army.bearer"),
        ONE_AN_ARMY,
        aliases=("Pierre de survie",),
        cost=14,
    ),
    mark(N_("Gems in the Stone/X"), N_("His Stone of Survival holds X gems.")),
    mark(
        N_("Dice of the Stone/X"),
        N_("X more defence dice in this combat, which earn no counter-attack."),
        Adds(Hook.WARD_DICE, X()),
        Makes(KEEPS_WARDS),
    ),
)
