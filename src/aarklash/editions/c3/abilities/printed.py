"""What a fighter has without its being printed."""

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.abilities.command import titles
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.reader import CardReader
from aarklash.kernel.effects import Borne


class CardReader3(CardReader):
    def by_right(self, card: Profile) -> list[Borne]:
        """What a fighter has without its being printed: as a leader, a fighting mystic or a Character."""
        effects = [*super().by_right(card), *(Borne(title) for title in titles(card))]
        effects += [Borne("magician")] * (card.pow is not None) + [Borne("faithful")] * (card.aspects is not None)
        if card.aspects is not None and (slug(card.cult or "") in ("merin", "mid-nor") or card.people == "mid-nor"):
            effects.append(Borne("illuminated"))
        effects += [Borne("immobile-machine")] * (card.machine is not None and card.machine.crew > 0)
        fighting_mystic = card.prints("warrior-mage", "warrior-monk")
        if card.character and is_mystic(card) and not fighting_mystic:
            effects += [Borne("mastery-of-the-arcana")] * (card.pow is not None)
            return [*effects, *[Borne("piety", 2)] * (card.aspects is not None), Borne("sequence", 1)]
        if card.character or fighting_mystic:
            effects.append(Borne("counter-attack"))
        if card.character:
            effects += [Borne("sequence", 2), Borne("master-strike")]
            effects += [Borne("assault-fire"), Borne("rapid-reloading")] if card.marksman else []
        return effects

    def both(self, by_right: Borne, printed: Borne) -> Borne:
        """Printing Sequence or Counter-attack betters it by one for a fighter who has it anyway."""
        if by_right.effect in ("sequence", "counter-attack"):
            return Borne(printed.effect, max(by_right.x + 1, printed.x), printed=True)
        return super().both(by_right, printed)
