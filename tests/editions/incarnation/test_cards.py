"""A scene for each experience card, in each edition."""

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import power_of
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.lookup import edition_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation.experience import Use
from aarklash.editions.skirmish.incarnation.exploits import DEEDS
from aarklash.editions.skirmish.incarnation.starting import experience_cards
from aarklash.editions.skirmish.mystic.invoking import invoke
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.wounds import hit, hit_points, suffer
from aarklash.kernel.edition import step
from tests.editions.incarnation.stages import everywhere
from tests.editions.incarnation.stages import shared_scene as scene
from tests.stage import REAR, Say, bow

BOLTS = {"c2": "mana-spark", "c3": "arrow-of-mana", "evo": "raw-bolt"}


def fight(stage, card, first="", second="", *, dice=None, **fields):
    """He wins the Initiative, and his blows land."""
    stage.duel(f"INI 4, {first}".strip(", "), second, **fields)
    stage.holds(0, card)
    stage.combat(dice=dice)


def mauled(stage, card, first="", wound=0):
    """He loses the Initiative to one who can hardly miss."""
    stage.duel(first, "INI 9, ATT 9, RES 20")
    stage.holds(0, card)
    stage.table.update(0, wound=wound)
    stage.combat()


def shoot(stage, card, holder=0):
    stage.add(0, "AIM 4", 50, weapon=bow())
    stage.add(1, "", 65)
    stage.holds(holder, card)
    stage.moment(Hook.ROUND_BEGINS)
    if "round.shooting" in stage.ruleset.edition.steps:
        stage.play(step("round.shooting"), say=[Say("shoot", 0, 1)])
    else:
        stage.turn(0, say=[Say("fire", 0)])


def charged_by_a_horror(stage, card):
    stage.add(0, "COU 4", 50)
    stage.add(1, "FEAR 9", 60)
    stage.holds(0, card)
    stage.moment(Hook.ROUND_BEGINS)
    stage.turn(1, say=[Say("charge", 1, 0)])


def magician(stage, seat, x):
    spell = BOLTS[stage.ruleset.edition.id]
    stage.add(seat, "POW 6", x, spells=[spell], elements=["light"], gems={"light": 6})
    return spell


@scene("measured-blow", expect=11)
def test_measured_blow(stage):
    fight(stage, "measured-blow", "ATT 9")
    return stage.figure("att")


@scene("iron-wrist", expect=5)
def test_iron_wrist(stage):
    mauled(stage, "iron-wrist")
    return stage.figure("def")


@scene("first-to-the-draw", expect=7)
def test_first_to_the_draw(stage):
    fight(stage, "first-to-the-draw")
    return stage.figure("ini")


@scene("bone-breaker", expect=5)
def test_bone_breaker(stage):
    fight(stage, "bone-breaker", "ATT 9, STR 5")
    return stage.bite(1)


@scene("gritted-teeth", expect=-3)
def test_gritted_teeth(stage):
    mauled(stage, "gritted-teeth")
    return stage.bite(0)


@scene("back-to-the-wall", expect=4)
def test_back_to_the_wall(stage):
    stage.duel()
    stage.add(1, "INI 1", touching=0, edge=REAR)
    stage.holds(0, "back-to-the-wall")
    stage.combat(until="dice", dice={"ini": [2, 6]})
    return max(sum(one.values) for one in stage.match.pending().options)


@scene("feller-of-giants", expect=5)
def test_feller_of_giants(stage):
    stage.add(0, "INI 9, ATT 9", 60)
    stage.add(1, touching=0, size="large")
    stage.holds(0, "feller-of-giants")
    stage.combat()
    return stage.bite(1)


@scene("worthy-opponent", expect=(10, 10))
def test_worthy_opponent(stage):
    stage.add(0, "INI 9, ATT 9", 60, character=True)
    stage.add(1, touching=0, character=True)
    stage.holds(0, "worthy-opponent")
    stage.combat()
    return stage.figure("ini"), stage.figure("att")


@scene("red-mist", expect=5)
def test_red_mist(stage):
    fight(stage, "red-mist", "ATT 9")
    return stage.bite(1)


@scene("master-of-the-bind", expect=True)
def test_master_of_the_bind(stage):
    stage.duel("INI 9, ATT 1", "DEF 9")
    stage.holds(0, "master-of-the-bind")
    stage.strict = False
    stage.combat(dice={"att": [5, 4]}, say=[Say("attack-at", values=(9,)), Say("reroll")])
    return len(stage.tests("att", subject=0)[0]["rolls"]) == 2


@scene("weight-of-the-charge", expect=(10, 3))
def test_weight_of_the_charge(stage):
    stage.add(0, "INI 9, ATT 9", 50)
    stage.add(1, "", 60)
    stage.holds(0, "weight-of-the-charge")
    stage.turn(0, say=[Say("charge", 0, 1)])
    stage.combat()
    return stage.figure("att"), stage.bite(1)


@scene("stroke-of-a-lifetime", expect=(12, 6, 1))
def test_stroke_of_a_lifetime(stage):
    fight(stage, "stroke-of-a-lifetime", "ATT 9")
    return stage.figure("att"), stage.bite(1), len(stage.events("card-used-up"))


@scene("deaf-to-pain", expect=3)
def test_deaf_to_pain(stage):
    mauled(stage, "deaf-to-pain", wound=2)
    return stage.figure("ini")


@scene("tough-as-old-boots", expect=True)
def test_tough_as_old_boots(stage):
    mauled(stage, "tough-as-old-boots", "RES 6")
    return "Hard-boiled" in stage.story()


@scene("old-scars", expect=-1)
def test_old_scars(stage):
    stage.duel("", "INI 9, ATT 9")
    stage.holds(0, "old-scars")
    stage.moment(Hook.ROUND_BEGINS)
    stage.combat()
    return stage.bite(0)


@scene("fresh-heart", expect=1)
def test_fresh_heart_heals_once_for_each_copy(stage):
    stage.duel()
    stage.holds(0, "fresh-heart", "fresh-heart")
    stage.table.update(0, wound=3)
    for _ in range(3):
        stage.moment(Hook.ROUND_BEGINS)
    return stage[0].wound


@scene("by-a-hair", expect=1)
def test_by_a_hair_spares_him_one_damage_roll(stage):
    def twice(table):
        for _ in range(2):
            yield from hit(table, 1, 0, [("stat.str", 3)], melee=True)

    stage.duel()
    stage.holds(0, "by-a-hair")
    stage.rule(twice)
    return len(stage.damage(target=0))


@scene("not-today", expect=(False, 1))
def test_not_today(stage):
    stage.duel()
    stage.holds(0, "not-today")
    stage.rule(lambda table: suffer(table, 0, hit_points(table, 0), 1))
    return stage[0].out, hit_points(stage.table, 0) - stage[0].wound


@scene("second-chance", expect=2)
def test_second_chance(stage):
    stage.duel("", "RES 20")
    stage.holds(0, "second-chance")
    stage.combat(dice={"ini": [2, 3]})
    return len(stage.tests("ini", subject=0))


@scene("long-stride", expect=[1])
def test_long_stride_brings_an_enemy_within_a_charge(stage):
    stage.add(0, "", 40)
    stage.add(1, "", 66)
    stage.holds(0, "long-stride")
    stage.turn(0, say=[Say("charge", 0, 1)])
    return stage.table.foes(0)


@scene("stolen-march", expect=49)
def test_stolen_march(stage):
    stage.add(0, "", 40)
    stage.add(1, "", 100)
    stage.holds(0, "stolen-march")
    stage.moment(Hook.ROUND_BEGINS, say=[Say("place", 0, at=(49, 30))])
    return stage[0].pose.x


@scene("low-to-the-ground", expect=True)
def test_low_to_the_ground(stage):
    shoot(stage, "low-to-the-ground", holder=1)
    return ("effect.low-to-the-ground", 2) in stage.tests("aim")[0]["against"]


@scene("held-breath", expect=6)
def test_held_breath(stage):
    stage.add(0, "AIM 4", 50, weapon=bow(ranges=(5, 10, 60)))
    stage.add(1, "", 65)
    stage.holds(0, "held-breath")
    stage.strict = False
    script = [Say("fire", 0), Say("shoot", 0, 1), Say("play-card")]
    if "round.shooting" in stage.ruleset.edition.steps:
        stage.play(step("round.shooting"), say=script)
    else:
        stage.turn(0, say=script)
    return stage.figure("aim")


@scene("chink-in-the-armour", expect=4)
def test_chink_in_the_armour(stage):
    shoot(stage, "chink-in-the-armour")
    return stage.bite(1)


@scene("eye-for-distance", expect=5)
def test_eye_for_distance(stage):
    shoot(stage, "eye-for-distance")
    return stage.figure("aim")


@scene("steady-heart", expect=False)
def test_steady_heart(stage):
    charged_by_a_horror(stage, "steady-heart")
    return stage.table.has(0, "rout")


@scene("seen-worse", expect=0)
def test_seen_worse(stage):
    charged_by_a_horror(stage, "seen-worse")
    return len(stage.tests("cou"))


@scene("reek-of-the-barrow", expect=True)
def test_reek_of_the_barrow(stage):
    stage.add(0, "FEAR 7, Living-dead", 50)
    stage.add(1, "COU 4", 60)
    stage.holds(0, "reek-of-the-barrow")
    stage.moment(Hook.ROUND_BEGINS)
    stage.turn(0, say=[Say("charge", 0, 1)])
    return stage.table.has(1, "rout")


@scene("carrying-voice", expect=15)
def test_carrying_voice(stage):
    stage.add(0, "Leadership/10", 50)
    stage.holds(0, "carrying-voice")
    stage.moment(Hook.ROUND_BEGINS)
    return aura(stage.table, 0)


@scene("reader-of-battles", expect=7)
def test_reader_of_battles(stage):
    stage.duel("DIS 4", character=True)
    stage.holds(0, "reader-of-battles")
    stage.moment(Hook.STRATEGY)
    stage.play(step("tactics.roll"))
    return stage.figure("dis")


@scene("locked-shields", expect=[4, 3, 4, 3])
def test_locked_shields(stage):
    stage.duel()
    stage.add(0, "", 60, 35)
    stage.add(0, "", 60, 45)
    stage.holds(0, "locked-shields")
    stage.moment(Hook.ROUND_BEGINS)
    return [stage.table.value(one, Stat.DEF) for one in range(4)]


@scene("deep-well", expect=4)
def test_deep_well(stage):
    stage.add(0, "POW 4", 50, elements=["light"], gems={"light": 1})
    stage.add(1, "", 70)
    stage.holds(0, "deep-well")
    stage.moment(Hook.ROUND_BEGINS)
    return stage[0].gems[ELEMENTS.index("light")]


@scene("sure-word", expect=True)
def test_sure_word(stage):
    spell = magician(stage, 0, 50)
    stage.add(1, "", 60)
    stage.holds(0, "sure-word")
    stage.strict = False
    stage.rule(lambda table: invoke(table, list(casts(table, 0, spell))[:1]), say=[Say("play-card")])
    return ("effect.sure-word", 2) in stage.tests("pow")[0]["terms"]


@scene("ear-of-the-god", expect=True)
def test_ear_of_the_god(stage):
    stage.add(0, "", 50, aspects=(2, 2, 2), aura=15, cult="merin", faith=9)
    stage.add(1, "", 56)
    stage.holds(0, "ear-of-the-god")
    miracles = [one.id for one in stage.ruleset.effects.values() if one.kind == "miracle"]
    rolled = [one for one in miracles if isinstance(power_of(stage.table, one).difficulty, int)]
    miracle = next(one for one in rolled if list(casts(stage.table, 0, one)))
    stage.strict = False
    stage.rule(lambda table: invoke(table, list(casts(table, 0, miracle))[:1]), say=[Say("play-card")])
    return ("effect.ear-of-the-god", 2) in stage.tests("faith")[0]["terms"]


@scene("sign-against-evil", expect=0)
def test_sign_against_evil(stage):
    stage.add(0, "", 50)
    spell = magician(stage, 1, 60)
    stage.holds(0, "sign-against-evil")
    stage.rule(lambda table: invoke(table, list(casts(table, 1, spell))[:1]), dice={"pow": [5]})
    return len(stage.damage(target=0))


@everywhere
def test_the_cards_cover_every_kind_that_the_book_describes(edition):
    rules = edition_of(edition)
    cards = [one.card for one in experience_cards(rules).values()]
    assert len(cards) >= 30
    assert {one.use for one in cards} == set(Use)
    assert {one.deed for one in cards} == set(DEEDS)
    assert any(one.several for one in cards)
    assert all(any(getattr(one.needs, part) for one in cards) for part in ("least", "abilities", "aptitudes"))
    assert {key for one in cards for key in one.needs.abilities} <= {one.id for one in rules.effects}
    assert all(2 <= one.recuperation <= 6 for one in cards if one.use is not Use.ONCE)
