"""What a blow, a shot or a clash of Units is worth in A.P., from the exact chances of one die."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import fsum

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import attack_test, defence_test, difficulties
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.rules.dice import Pool, Test, test_of
from aarklash.editions.ragnarok.rules.firing import SHOT
from aarklash.editions.ragnarok.rules.shots import weapon_of
from aarklash.editions.ragnarok.rules.wounds import damage_of
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.command import led_test
from aarklash.editions.ragnarok.units.measures import combat_dice, levels_left
from aarklash.editions.ragnarok.victory.scenarios import terms_of
from aarklash.kernel.edition import Chances
from aarklash.kernel.messages import Term

# What the scenario's quarry is worth beyond his own A.P.
_BOUNTY = 200
# The share of attacks that meet a defence die, and what each point of INI is worth in striking first.
_GUARDED, _QUICKER = 0.4, 0.06


class Prospects:
    """One seat's estimates on one view. None outlives it, so that the same view always gets the same answer."""

    def __init__(self, field: Field, seat: int, chances: Chances) -> None:
        self.field, self.seat, self.chances = field, seat, chances
        self._havoc: dict[tuple[int, int], float] = {}
        self._courage: dict[int, Test] = {}
        self._blows: dict[Hashable, float] = {}

    @cached_property
    def quarry(self) -> frozenset[int]:
        return frozenset(terms_of(self.field).quarry(self.field, self.seat))

    def price(self, fighter: int) -> float:
        """What it is worth to take one of his Wound levels."""
        whole = self.field.cost(fighter) + _BOUNTY * (fighter in self.quarry)
        return whole / max(levels_left(self.field, fighter), 1)

    def passes(self, test: Test) -> float:
        return fsum([chance for (die,), chance in self.chances(Pool(test, 1)) if die.by >= 0])

    def wounding(self, by: int, victim: int, strength: Sequence[Term], about: About) -> tuple[float, float]:
        """The chance that a hit wounds, and the Wounds that it then gives on average."""
        field, levels = self.field, max(levels_left(self.field, victim), 1)
        damage = replace(damage_of(field, by, victim, strength, about), count=1)
        harms = [(min(harm.wounds, levels), chance) for (harm,), chance in self.chances(damage) if harm.wounds]
        wounds = fsum([chance for _, chance in harms])
        mean = fsum([count * chance for count, chance in harms]) / wounds if wounds else 0.0
        saves: tuple[tuple[str, int], ...] = field.modify(Hook.SAVES, victim, (), replace(about, other=by))
        for _, least in saves:
            wounds *= (least - 1) / 6
        return wounds, mean

    def blow(self, by: int, victim: int) -> float:
        """The Wounds to expect from one attack die. Fighters of one card under the same effects are taken as alike."""
        key = tuple([(self.field[one].profile, self.field.kit(one), self.field[one].wounds) for one in (by, victim)])
        if key not in self._blows:
            self._blows[key] = self._blow(by, victim)
        return self._blows[key]

    def _blow(self, by: int, victim: int) -> float:
        field, about = self.field, About(victim, melee=True)
        easiest = difficulties(attack_test(field, by, about, 0))[0]
        hits = self.passes(attack_test(field, by, about, easiest))
        parried = self.passes(defence_test(field, victim, About(by, melee=True), easiest))
        wounds, mean = self.wounding(by, victim, field.terms(by, Stat.STR, about), about)
        return hits * (1 - _GUARDED * parried) * wounds * mean

    def shot(self, marksman: int, victim: int, against: Sequence[Term] = ()) -> float:
        """The Wounds to expect from one marksman; or with no difficulty, from one hit."""
        field, about = self.field, replace(SHOT, other=victim)
        if (weapon := weapon_of(field, marksman)) is None:
            return 0.0
        wounds, mean = self.wounding(marksman, victim, [("source.weapon", weapon.strength)], SHOT)
        if against:
            wounds *= self.passes(test_of(field, marksman, Stat.AIM, *against, about=about))
            wounds *= field.modify(Hook.SHOTS, marksman, 1)
        return wounds * mean

    def havoc(self, unit: int, enemy: int) -> float:
        """The A.P. that a Unit may expect to destroy in a round of combat."""
        if (unit, enemy) not in self._havoc:
            self._havoc[unit, enemy] = self._deals(unit, enemy)
        return self._havoc[unit, enemy]

    def _deals(self, unit: int, enemy: int) -> float:
        field, me, it = self.field, self.field.unit(unit), self.field.unit(enemy)
        if me.morale is Morale.ROUT or field.inert(me):
            return 0.0
        victim = next((one for one in it.members if one in self.quarry), it.members[0])
        ranks, wounds = ranks_of(field, enemy), 0.0
        # Its front and one flank's length can be reached, by the Independents first.
        room = ranks.width + ranks.depth + 2.5
        for group in reversed(field.groups(me.members)):
            width = BASE_SIZE[field[group[0]].profile.base][0]
            if room > 0 and not field.crewed(group[0]) and field[group[0]].profile.role is None:
                count = min(len(group), max(room / width, 1))
                wounds += count * combat_dice(field, group[0]) * self.blow(group[0], victim)
                room -= count * width
        quicker = field.value(me.members[0], Stat.INI) - field.value(victim, Stat.INI)
        wounds *= 1 + _QUICKER * min(max(quicker, -4), 4)
        return min(wounds, len(it.members) * levels_left(field, victim)) * self.price(victim)

    def dares(self, unit: int, enemy: int) -> float:
        """The chance that a Unit has the courage to assail another."""
        if (feared := fear.dread(self.field, enemy, unit, "charged")) is None:
            return 1.0
        if unit not in self._courage:
            self._courage[unit] = led_test(self.field, unit, Stat.COU, style="fear")[0]
        test = replace(self._courage[unit], against=(("stat.fear", feared.fear + 1),))
        return fsum([chance for result, chance in self.chances(test) if test.passed(result)])

    def clash(self, unit: int, enemy: int) -> float:
        """What a Unit gains by charging another, less what it loses. An enemy in a fray has less to spare for it."""
        dealt, taken = self.havoc(unit, enemy), self.havoc(enemy, unit)
        gain = 1.2 * dealt - (0.4 if self.field.unit(enemy).engaged else 0.8) * taken
        return gain * self.dares(unit, enemy) if gain > 0 else gain
