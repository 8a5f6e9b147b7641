"""Galhyan, the Miragyre and the equanimous warriors."""

from msgspec.structs import replace

from aarklash.cards.profiles import Weapon, slug
from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS
from aarklash.editions.c3.named.shared.wielding import MayAnnounce
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, AnyOf, Did, Not, OfPeople
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.skirmish.conditions import FoeWithin, Free, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Worked
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.firing import SHOT, WEAPON
from aarklash.editions.skirmish.rules.pieces import DamageBonus, OneDoesNotFail, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.editions.skirmish.talents.concentration import CONCENTRATES_ON
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

CYNWALLS = Section("Cynwäll Elves", "cynwall")

_FOCUS = "miragyre-focus"
_OPEN_TO_GALHYAN = (Stat.MOV, Stat.INI, Stat.ATT, Stat.STR, Stat.DEF, Stat.RES, Stat.COU, Stat.DIS)
_FERVOUR = Ask("invisible-truth-fervour", N_("The Fervour of Invisible Truth"), 1, most=20)
_DIFFICULTY = Ask("invisible-truth-difficulty", N_("The difficulty of Invisible Truth"), 7)


def _has_the_crossbow(table: Table, bearer: int, about: About) -> bool:
    card = table[bearer].profile
    if card.weapon is None:
        return False
    names = [slug(name) for name in (card.weapon.name, *card.equipment)]
    return any("helianth" in name and ("crossbow" in name or "arbalete" in name) for name in names)


def _sighted(table: Table, bearer: int, borne: Borne, weapon: Weapon) -> Weapon:
    return replace(weapon, strength=6, ranges=(30.0, 55.0, 80.0))


def _fired(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.note(bearer, _FOCUS)
    yield from ()


def _on_his_card(ask: Ask) -> Worked:
    return Worked(lambda table, cast: ask.whole(table, cast.caster))


def _worth(table: Table, cast: Cast) -> float:
    shot_at = any(table[one].profile.marksman for one in table.standing(1 - table[cast.caster].seat))
    return 0.4 * shot_at + 1.5 * chance_of_a_fight(table, cast.caster)


_CROSSBOW = Holds(_has_the_crossbow)
_FIRST_SHOT = All((Styled(SHOT), Not(Did(_FOCUS))))

EFFECTS = (
    CYNWALLS.artefact(
        N_("Galhyan's Masquerade"),
        N_(
            "His Concentration points may go to MOV, INI, ATT, STR, DEF, RES, COU or DIS. A 1 does not fail his mana "
            "recovery rolls."
        ),
        Makes(CONCENTRATES_ON, when=AnyOf(tuple(map(Styled, _OPEN_TO_GALHYAN)))),
        OneDoesNotFail(on=(Stat.POW,), when=Styled(RECOVERY)),
        bearers=("Galhyan",),
        aliases=("Mascarade de Galhyan", "La Mascarade de Galhyan"),
        cost=18,
    ),
    CYNWALLS.artefact(
        N_("The Miragyre"),
        N_(
            "For a Cynwäll Character with AIM. His helianthic crossbow has STR 6 and ranges of 30, 55 and 80 cm. As he "
            "is activated, he may give up Rapid reloading and Assault fire for +2 STR on the round's first shot."
        ),
        Changes(WEAPON, _sighted, when=_CROSSBOW),
        MayAnnounce(_FOCUS, Not(FoeWithin(30)), when=All((_CROSSBOW, Free()))),
        Requires(OfPeople(("cynwall",)), "army.reserved"),
        FOR_CHARACTERS,
        Requires(Holds(lambda table, bearer, about: table[bearer].profile.aim is not None), "army.bearer"),
        aliases=("Le Miragyre", "Miragyre (Le)"),
        cost=21,
    ),
    mark(
        N_("Miragyre focus"),
        N_("For the round, has no Rapid reloading and no Assault fire, and +2 STR on his first shot."),
        DamageBonus(2, when=_FIRST_SHOT),
        Script(Hook.ATTACK_OVER, _fired, when=_FIRST_SHOT),
        strips=("rapid-reloading", "assault-fire"),
    ),
    CYNWALLS.miracle(
        N_("Invisible Truth"),
        N_("For the round, he has DEF +1, and shots aimed at him are 2 harder."),
        Adds(VALUE[Stat.DEF], 1),
        Adds(Hook.SHOT_AT, 2),
        fervour=_on_his_card(_FERVOUR),
        difficulty=_on_his_card(_DIFFICULTY),
        until=Until.ROUND,
        worth=_worth,
        texts={"price": N_("As on its card"), "difficulty": N_("As on its card")},
        bearers=("Equanimous", "Équanime"),
        asks=(_FERVOUR, _DIFFICULTY),
        lacks=N_("its duration, which is taken to be the round"),
        aliases=("Vérité invisible",),
        cost=Ask("invisible-truth-cost", N_("The cost of Invisible Truth"), 8),
    ),
)
