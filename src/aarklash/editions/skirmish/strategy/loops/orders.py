"""What a forecast is asked about: one fighter's deed, in place of what he would do of his own accord."""

from aarklash.editions.skirmish.strategy.loops.berths import find_berth
from aarklash.editions.skirmish.strategy.loops.blows import assail, break_contact, fall, meet
from aarklash.editions.skirmish.strategy.loops.conduct import act
from aarklash.editions.skirmish.strategy.loops.field import Field, Man
from aarklash.editions.skirmish.strategy.loops.frays import open_combat
from aarklash.editions.skirmish.strategy.loops.land import span
from aarklash.editions.skirmish.strategy.loops.shots import MOVING, aim, shoot


class Order:
    """Anything but an assault."""

    def __init__(self, man: Man) -> None:
        self.man = man

    def follow(self, field: Field) -> None:
        act(field, self.man, False)


class Stay(Order):
    """He stays in his fray, and is `held` if he has tried to leave it."""

    def __init__(self, man: Man, held: bool) -> None:
        super().__init__(man)
        self.held = held

    def follow(self, field: Field) -> None:
        self.man.held = self.held
        self.man.reckon(field.clash)


class Go(Order):
    """A move, out of any fray. Unless it is `brisk`, it leaves time for a shot."""

    def __init__(self, man: Man, x: float, y: float, brisk: bool) -> None:
        super().__init__(man)
        self.x, self.y, self.brisk = x, y, brisk

    def follow(self, field: Field) -> None:
        man, least = self.man, 1e9
        break_contact(man)
        man.go(field.land, self.x, self.y)
        for enemy in field.sides[1 - man.seat]:
            if (far := span(enemy.x - man.x, enemy.y - man.y)) < least:
                least = far
                man.face(enemy.x, enemy.y)
        if not self.brisk and man.kind.range > 0.0:
            shoot(field, man, aim(field, man), MOVING)


class Assault(Order):
    """One that is known to reach, out of any fray. With no `berth` he takes the nearest. There he touches `others`."""

    def __init__(self, man: Man, enemy: Man, charge: bool) -> None:
        super().__init__(man)
        self.enemy, self.charge = enemy, charge
        self.berth: tuple[float, float] | None = None
        self.others: list[Man] = []

    def follow(self, field: Field) -> None:
        man, enemy, berth = self.man, self.enemy, self.berth
        if not enemy.up:
            return
        break_contact(man)
        if berth is not None:
            man.berth_x, man.berth_y = berth
        elif not find_berth(field, man, enemy, 2.0 * man.kind.mov + 8.0):
            share = (man.kind.radius + enemy.kind.radius) / max(span(man.x - enemy.x, man.y - enemy.y), 0.1)
            man.berth_x, man.berth_y = enemy.x + (man.x - enemy.x) * share, enemy.y + (man.y - enemy.y) * share
        assail(field, man, enemy, self.charge)
        for other in self.others:
            meet(field, man, other)


class Pursuit(Order):
    """A victor's deed. If it leaves him in contact and he `fights`, he may have a second combat."""

    def __init__(self, deed: Order, fights: bool) -> None:
        super().__init__(deed.man)
        self.deed, self.fights = deed, fights

    def follow(self, field: Field) -> None:
        self.deed.follow(field)
        self.man.pursued, self.man.fought = True, not self.fights


class FightFirst(Order):
    """His combat is the next."""

    def follow(self, field: Field) -> None:
        open_combat(field, self.man, True)


class Fate(Order):
    """How a fighter comes out of the combat under way: with this share of his health, or with none."""

    def __init__(self, man: Man, vigour: float) -> None:
        super().__init__(man)
        self.vigour = vigour

    def follow(self, field: Field) -> None:
        man = self.man
        if self.vigour > 0.0:
            man.vigour, man.lost = self.vigour, 1.0 - self.vigour
            man.reckon(field.clash)
        else:
            fall(field, man, 1.0)
            man.lost = 1.0
