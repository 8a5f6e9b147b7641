"""Where core rules let effects have their say. `docs/abilities.md` describes each hook."""

from enum import StrEnum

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


# The hooks on a characteristic's value, and on a test of it.
VALUE = {stat: f"value.{stat}" for stat in Stat}
TEST = {stat: f"test.{stat}" for stat in Stat}


class Hook(StrEnum):
    # Figures.
    WOUND_PENALTY = "wound-penalty"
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

    # Yes or no.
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
    STRIKES = "strikes"
    PARRIES = "parries"
    DAMAGE_DEALT = "damage-dealt"
    DAMAGE_TAKEN = "damage-taken"

    # Moments, at which a trigger may roll and ask.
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


NOTHING = About()
