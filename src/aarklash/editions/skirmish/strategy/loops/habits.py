"""How the champion's own fighters behave in a forecast. `benchmarks/fit_champion.py` finds every figure."""


class Assailing:
    """What an assault is worth beyond this round's combat, in shares of the assailant, or of his target."""

    def __init__(self, weights: dict[str, float]) -> None:
        # Of himself: in any case, for the way there, for the blows that he takes, and for each free enemy nearby.
        self.risk, self.far, self.taken = weights["assault-risk"], weights["assault-far"], weights["assault-taken"]
        self.peril_now, self.peril_later = weights["assault-peril-now"], weights["assault-peril-later"]
        # Of his target: in any case, for the blows that he deals, and if that is a marksman or has still to act.
        self.prize, self.dealt = weights["assault-prize"], weights["assault-dealt"]
        self.marksman, self.unplayed = weights["assault-marksman"], weights["assault-unplayed"]
        # For coming second or third, for relieving a friend who is outnumbered, and for each friend who may follow.
        self.second, self.third = weights["assault-second"], weights["assault-third"]
        self.relief, self.help = weights["assault-relief"], weights["assault-help"]
        # Of an average fighter.
        self.anyway = weights["assault"]
        # What a marksman asks of an assault, in shares of his shot and of himself.
        self.shot, self.safety = weights["shot-prize"], weights["shot-safety"]
        # What a mystic asks in shares of himself, and the share below which a shot leaves a marksman free for a fray.
        self.mystic, self.poor = weights["shot-mystic"], 0.03 + weights["shot-poor"] / 3.0


class Advancing:
    """Whom a fighter makes for, and how far from him he stops, in lengths of 40 cm."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.prey_beset, self.prey_crowded = weights["prey-beset"], weights["prey-crowded"]
        self.prey_marksman, self.standoff = weights["prey-marksman"], weights["standoff"]
        # If he is dear, is the stronger or is swift; and in the last two rounds.
        self.dear, self.edge = weights["standoff-dear"], weights["standoff-edge"]
        self.swift, self.late = weights["standoff-swift"], weights["standoff-late"]
        # If his prey is beset, has acted, is a marksman or is swift.
        self.beset, self.played = weights["standoff-beset"], weights["standoff-played"]
        self.marksman, self.swift_prey = weights["standoff-marksman"], weights["standoff-swift-prey"]
        # How much he closes ranks on the way.
        self.together = weights["together"]
        # How much further than usual a marksman and a mystic stop.
        self.shooting, self.casting = weights["standoff-shooting"], weights["standoff-casting"]
        # How much a chaser keeps clear of the enemy while there is time.
        self.wary = max(0.5 + 3.0 * weights["standoff-chasing"], 0.0)


class Leaving:
    """The least that a fighter asks of his fray before he tries to disengage, in shares of himself."""

    def __init__(self, weights: dict[str, float]) -> None:
        # In any case, for his wounds, for his chance to fail, in the last round, and if he is a marksman.
        self.anyway, self.hurt, self.slow = weights["leave"] - 0.2, weights["leave-hurt"], weights["leave-slow"]
        self.last, self.marksman = weights["leave-last"], weights["leave-marksman"]
        # If his opponent has still to act, and if a friend is there too.
        self.unplayed, self.helped = weights["leave-unplayed"] - 0.2, weights["leave-helped"]
        # The share of his walk that he then goes.
        self.retreat = min(max(0.6 + 2.0 * weights["leave-retreat"], 0.2), 1.0)


class Piling:
    """How near the top a card lies, beside one whose fighters are all in frays. An eager card can assail."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.chaser, self.losing = weights["pile-chaser"], weights["pile-losing"]
        self.eager, self.eager_dear = weights["pile-eager"], weights["pile-eager-dear"]
        self.eager_many, self.eager_marksman = weights["pile-eager-many"], weights["pile-eager-marksman"]
        self.marksman, self.idle, self.idle_dear = (
            weights["pile-marksman"],
            weights["pile-idle"],
            weights["pile-idle-dear"],
        )


class Habits:
    def __init__(self, weights: dict[str, float]) -> None:
        self.assailing, self.advancing, self.piling = Assailing(weights), Advancing(weights), Piling(weights)
        self.leaving = Leaving(weights)
