"""Where core rules let effects have their say. `docs/abilities.md` describes each hook."""

from enum import StrEnum
from typing import Any

from msgspec import Struct


class Stat(StrEnum):
    MOV = "mov"
    INI = "ini"
    ATT = "att"
    STR = "str"
    DEF = "def"
    RES = "res"
    AIM = "aim"
    COU = "cou"
    FEAR = "fear"
    DIS = "dis"
    POW = "pow"
    FAITH = "faith"


# The hooks on a characteristic's value, and on a test of it.
VALUE = {stat: f"value.{stat}" for stat in Stat}
TEST = {stat: f"test.{stat}" for stat in Stat}


class Hook(StrEnum):
    # Figures.
    WOUND_PENALTY = "wound-penalty"
    HIT_POINTS = "hit-points"
    FORCE = "force"
    FORCE_CHARGING = "force-charging"
    FORCE_CHARGED = "force-charged"
    FEAR_CHARGING = "fear-charging"
    PACE = "pace"
    DISENGAGEMENT = "disengagement"
    SHOTS = "shots"
    MOVING_SHOT = "moving-shot"
    SHOT = "shot"
    SHOT_AT = "shot-at"
    STRAY_SHOT = "stray-shot"
    COMBAT_DICE = "combat-dice"
    ATTACK_DICE = "attack-dice"
    SPARE_DICE = "spare-dice"
    PURSUITS = "pursuits"
    LEADERSHIP = "leadership"
    DIS_LENT = "dis-lent"
    TACTICAL_DICE = "tactical-dice"
    SCOUTING = "scouting"

    COST = "cost"
    ENTANGLED = "entangled"
    PURSUIT_MOVE = "pursuit-move"
    WARD_DICE = "ward-dice"
    EXTRA_STRIKES = "extra-strikes"
    FEAR_CAUSED = "fear-caused"
    SIGHT = "sight"
    COUNTERS = "counters"
    ENEMY_RESERVES = "enemy-reserves"
    GEMS_RECOVERED = "gems-recovered"
    CONTROL = "control"
    FREQUENCY = "frequency"
    FERVOUR = "fervour"
    CENSURE_COST = "censure-cost"
    AURA_OF_FAITH = "aura-of-faith"
    COUNTS_FOR = "counts-for"
    COUNTS_AS = "counts-as"
    LOYALTY = "loyalty"
    FAITH_GAINED = "faith-gained"
    FAITH_KEPT = "faith-kept"
    # Yes or no.
    UNALTERABLE = "unalterable"
    FLIES = "flies"
    FACE_UP = "face-up"
    MAY_FIRE = "may-fire"
    MAY_REROLL = "may-reroll"
    MAY_SUSTAIN = "may-sustain"
    PARRIES_LATE = "parries-late"
    BATTLE_MAGIC = "battle-magic"
    BATTLE_FAITH = "battle-faith"
    UNHAMPERED = "unhampered"
    MAY_INVOKE = "may-invoke"
    RUNS_AND_CALLS = "runs-and-calls"
    BORROWS_GEMS = "borrows-gems"
    ABSORBS = "absorbs"
    TURNS_FAITH = "turns-faith"
    BELIEVES = "believes"
    CONVERTS = "converts"
    FEARLESS = "fearless"
    FEARED_BY_ALL = "feared-by-all"
    HEEDS = "heeds"
    HEALS = "heals"
    UNTARGETABLE = "untargetable"
    UNOBTRUSIVE = "unobtrusive"
    ALL_IN_ATTACK = "all-in-attack"
    ALL_IN_DEFENCE = "all-in-defence"
    UNSHAKEABLE = "unshakeable"
    ALWAYS_SHAKES = "always-shakes"

    # Lists of options, and Damage rolls.
    ROUTINES = "routines"
    DEEDS = "deeds"
    ELEMENTS = "elements"
    TESTED_AGAINST = "tested-against"
    STRIKES = "strikes"
    PARRIES = "parries"
    DAMAGE_DEALT = "damage-dealt"
    DAMAGE_TAKEN = "damage-taken"

    # Where a piece may roll and ask before it changes a value.
    BEFORE_TEST = "before-test"
    AFTER_TEST = "after-test"
    DEFLECTS = "deflects"
    # Moments, at which a trigger may roll and ask.
    MUSTERED = "mustered"
    APPROACH = "approach"
    ROUND_BEGINS = "round-begins"
    PHASE_BEGINS = "phase-begins"
    ACTED = "acted"
    MOVED = "moved"
    SETTING_OFF = "setting-off"
    ENEMY_ARRIVED = "enemy-arrived"
    ATTACKING = "attacking"
    WOUNDED = "wounded"
    ATTACK_OVER = "attack-over"
    DAMAGED = "damaged"
    HURT = "hurt"
    FALLING = "falling"
    FALLS = "falls"
    INVOKING = "invoking"
    INVOKED = "invoked"
    RESISTS = "resists"
    BEFORE_FAITH = "before-faith"
    FAITH = "faith"
    MANA = "mana"
    DEPLOYED = "deployed"
    STRATEGY = "strategy"
    ACTIVATED = "activated"
    ENEMY_ACTED = "enemy-acted"
    DISENGAGING = "disengaging"
    ASSAULTING = "assaulting"
    CLOSING_IN = "closing-in"
    CHARGED_HOME = "charged-home"
    FIRING = "firing"
    ROUTED = "routed"
    STANDS_GROUND = "stands-ground"
    BEFORE_COMBAT = "before-combat"
    BEFORE_INITIATIVE = "before-initiative"
    AFTER_INITIATIVE = "after-initiative"
    PLACING = "placing"
    BEFORE_EXCHANGE = "before-exchange"
    PARRIED = "parried"
    ATTACKER_FAILED = "attacker-failed"
    STRIKING = "striking"
    STRUCK = "struck"
    SAVES = "saves"
    DAMAGE_ROLLED = "damage-rolled"
    SURVIVES = "survives"
    PURSUING = "pursuing"
    ADVERSE_UPKEEP = "adverse-upkeep"
    PASSIVE_UPKEEP = "passive-upkeep"
    ACTIVE_UPKEEP = "active-upkeep"
    OTHER_UPKEEP = "other-upkeep"
    RETURNS = "returns"


class About(Struct, frozen=True):
    """The circumstances of a hook: the other fighter, and what kind of blow or parry it was."""

    other: int | None = None
    melee: bool = False
    style: str = ""
    # By how much a parry beat the attack, or the difficulty of the test that was failed.
    figure: int = 0
    # The record at hand, where there is one: a `Cast`, or a `Move`.
    detail: Any = None


NOTHING = About()
