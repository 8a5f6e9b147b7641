"""Where Rag'Narok's rules let effects have their say.

A hook is asked of a fighter. For a group or a Unit, it is asked of the one who speaks for it (`Field.voice`), unless
it says "all". A hook that only one chapter asks is a constant in that chapter.
"""

from enum import StrEnum


class Hook(StrEnum):
    # Figures, from what the book gives a fighter of his Size.
    WOUND_LEVELS = "wound-levels"
    COMBAT_DICE = "combat-dice"
    DOMINATION = "domination"
    COST = "cost"
    # None, or the cm of his leadership.
    LEADERSHIP = "leadership"
    # The multiple of MOV that a move allows. The style is the Order; the slowest member counts.
    PACE = "pace"
    # 1; then 0 added to the difficulty of his shots, of those at him, and 1 for having moved.
    SHOTS = "shots"
    SHOT = "shot"
    SHOT_AT = "shot-at"
    MOVING_SHOT = "moving-shot"
    # None, or the FEAR that he causes the other. The style is "charge" while his Unit charges.
    FEAR_CAUSED = "fear-caused"
    # 0 added to the Courage test of enemies who lose a fray that he is in. The highest counts.
    DREAD = "dread"
    # None, or the ATT and DEF that an additional combat die costs, and what counter-attacking adds to a parry.
    EXTRA_DIE = "extra-die"
    COUNTER_ATTACK = "counter-attack"
    # The attack dice that Losses cost. The figure is how many they would.
    DICE_LOST = "dice-lost"
    # 0 kills for each attack that give a devastating attack with no Wound to spare.
    RELENTLESS = "relentless"

    # Lists: his `Style`s of attack; the Orders that his Unit may be given; the (effect, least face) that cancel a
    # Damage Roll; and the (attack, defence) that he may place.
    STYLES = "styles"
    ORDERS = "orders"
    SAVES = "saves"
    PLACINGS = "placings"
    # What he is immune to, in words: an Element, "toxic" or "assassin".
    IMMUNITIES = "immunities"
    # A `Damage` that he deals or takes, and another's `Test` that is about him.
    DAMAGE_DEALT = "damage-dealt"
    DAMAGE_TAKEN = "damage-taken"
    TESTED_AGAINST = "tested-against"
    # `Amends` pieces, which may roll and ask: a `Test` before it is rolled, and the `Morale` that failing one gives.
    BEFORE_TEST = "before-test"
    SHAKEN = "shaken"

    # Yes or no.
    FEARLESS = "fearless"
    FEARED_BY_ALL = "feared-by-all"
    # Never tests after firing or at a fray's outcome.
    STEADFAST = "steadfast"
    # Starts at yes. The other is a commander, and the style "orders" or "values".
    HEEDS = "heeds"
    SCOUTS = "scouts"
    UNTARGETABLE = "untargetable"
    # Needs no line of sight to the other. The style is what for.
    SENSES = "senses"
    # Both start at yes.
    MAY_FIRE = "may-fire"
    MAY_ATTACK = "may-attack"
    ALL_IN_DEFENCE = "all-in-defence"
    # Starts at yes: whether the other may counter-attack him.
    COUNTERABLE = "counterable"
    FIRES_INTO_FRAYS = "fires-into-frays"
    # Slain, he stays until the fray's outcome.
    LINGERS = "lingers"
    SPLITS_FRAYS = "splits-frays"
    # Takes a turn among the marksmen, at the moment `INCANTS`.
    CASTS = "casts"
    # Scenery with Structure Points: it takes no Order, counts as no Unit and is worth nothing.
    INERT = "inert"
    UNALTERABLE = "unalterable"

    # Moments for everyone, in the order of play.
    MUSTERED = "mustered"
    DEPLOYED = "deployed"
    STRATEGY = "strategy"
    BEFORE_RALLYING = "before-rallying"
    BEFORE_ORDERS = "before-orders"
    PHASE_BEGINS = "phase-begins"
    UPKEEP = "upkeep"
    # Moments of the movement phase for every Independent, with a seat as the figure and any Unit as the detail: that
    # seat has refused; has named a Unit, which true keeps from acting; has carried out a Unit's Order.
    REFUSED = "refused"
    UNIT_NAMED = "unit-named"
    UNIT_ACTED = "unit-acted"
    # Moments for a Unit's members. True cancels the Order, or takes the volley over.
    ORDER_REVEALED = "order-revealed"
    REACTS = "reacts"
    MOVED = "moved"
    ORDER_DONE = "order-done"
    ASSAILED = "assailed"
    CHARGED_HOME = "charged-home"
    VOLLEY = "volley"
    INCANTS = "incants"
    ROUTED = "routed"
    BEFORE_SPLITTING = "before-splitting"
    BEFORE_INITIATIVE = "before-initiative"
    BEFORE_OUTCOME = "before-outcome"
    # `Amends`: the number of his attacks that the other must parry; and his `Harm`s before they are shared out.
    HITS = "hits"
    HARMS = "harms"
    # `Amends`: the Wounds that he is about to take; and his parries, with the `Test` as the detail and, as the figure,
    # how many of its failed dice left a hit standing.
    SUFFERS = "suffers"
    PARRIED = "parried"
    # `Amends`: the handfuls of `Damage` that he is about to roll. A moment: their `Blows` have been shared out.
    BEFORE_DAMAGE = "before-damage"
    AFTER_DAMAGE = "after-damage"
    # Moments for one fighter, about the other.
    # Damage Rolls that are no blows are about to be made against his group.
    UNDER_FIRE = "under-fire"
    DAMAGED = "damaged"
    WOUNDED = "wounded"
    KILLS = "kills"
    FALLING = "falling"
    # For those who radiate on it: the bearer of the moment has become a Loss.
    FALLS = "falls"
