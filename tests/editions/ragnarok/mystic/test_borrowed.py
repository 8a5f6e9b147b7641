"""The third edition's spells and miracles that a battle can take (10-3.1)."""

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.ragnarok.rules.dice import test_of as a_test
from aarklash.editions.ragnarok.units.measures import combat_dice, mov_of
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import call, cast, hold, incant, mage, pray, priest

FRIEND, CASTER, ENEMY = range(3)


def has(ability, fighter=FRIEND):
    return lambda field: field.has(fighter, ability), True


def value(fighter, stat, expected):
    return lambda field: field.value(fighter, stat), expected


def rolls_with(fighter, stat, expected):
    return lambda field: total_of(a_test(field, fighter, stat).terms), expected


# Whom each is aimed at, what to look at afterwards, and what should be there.
CARDS = {
    "arrow-of-mana": (ENEMY, lambda field: field[ENEMY].out, True),
    "minor-cure": (FRIEND, lambda field: field[FRIEND].wounds, 0),
    "diversion-of-the-shadows": (ENEMY, lambda field: combat_dice(field, ENEMY), 0),
    "breastplate-of-earth": (FRIEND, *value(FRIEND, Stat.RES, 5)),
    "powerful-breeze": (FRIEND, *has("master-strike")),
    "force-of-the-four-winds": (FRIEND, *value(FRIEND, Stat.STR, 4)),
    "demonic-will": (FRIEND, *has("fierce")),
    "harassment-spell": (ENEMY, *value(ENEMY, Stat.STR, 1)),
    "celerity-of-the-shadows": (FRIEND, lambda field: mov_of(field, FRIEND), 12.5),
    "elemental-warrior": (CASTER, *has("warrior-mage", CASTER)),
    "gift-of-the-rhinoceros": (FRIEND, *value(FRIEND, Stat.RES, 6)),
    "gift-of-the-boar": (FRIEND, *has("brutish-charge")),
    "gift-of-the-snake": (FRIEND, *has("counter-attack")),
    "gift-of-the-mongoose": (FRIEND, *rolls_with(FRIEND, Stat.INI, 5)),
    "instinct-of-the-wild-beast": (FRIEND, *has("fencer")),
    "speed-of-the-predator": (FRIEND, *has("vivacity")),
    "law-of-weapons": (FRIEND, *has("ambidextrous")),
    "curse-of-cowards": (ENEMY, *rolls_with(ENEMY, Stat.DEF, 2)),
    "vigour-of-the-wave": (FRIEND, *has("brutal")),
    "degeneration": (ENEMY, *has("ephemeral", ENEMY)),
    "curse-of-the-shadows": (ENEMY, *rolls_with(ENEMY, Stat.INI, 1)),
    "divine-eye": (FRIEND, *has("consciousness")),
    "phantom-blade": (FRIEND, *has("feint")),
    "celestial-archer": (FRIEND, *has("harassment")),
    "mark-of-blood": (FRIEND, *has("instinctive-firing")),
    "force-of-darkness": (FRIEND, *value(FRIEND, Stat.STR, 4)),
    "intimidation": (ENEMY, *rolls_with(ENEMY, Stat.ATT, 2)),
}


def _scene_of(name, target, look, expected):
    spell = ruleset_for("c3").effects[name].kind == "spell"

    def play(battle):
        caster = mage(name, line="POW 9") if spell else priest(name, line="Warrior-monk")
        battle.clash([card("Possessed", character=True), caster], card())
        battle.table.update(FRIEND, wounds=1)
        if spell:
            hold(battle, CASTER, **dict.fromkeys(ELEMENTS, 5))
            dice = {"pow": [5], "damage": [4] * (name == "arrow-of-mana")}
            incant(battle, CASTER, say=[cast(target=target)], dice=dice)
        else:
            pray(battle, CASTER, 9, say=[call(target=target)], dice={"faith": [5]})
        return look(battle.table)

    return scene(name, expect=expected)(play)


globals().update({f"test_{name.replace('-', '_')}": _scene_of(name, *case) for name, case in CARDS.items()})


def test_a_card_that_needs_a_rule_of_the_skirmish_is_left_out():
    assert {"word-of-confusion", "trap-of-the-winds", "bogging-down"}.isdisjoint(Battle().ruleset.effects)


def test_a_trooper_under_a_spell_fights_apart():
    battle = Battle()
    own = battle.add(0, card(count=3), at=(40, 60))
    battle.table.gain(1, "gift-of-the-boar")
    assert battle.table.groups(battle.unit(own).members) == [[0, 2], [1]]
