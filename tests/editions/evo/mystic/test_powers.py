from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.kernel.effects import Until
from tests.editions.evo.mystic.plays import GRAZE, call, cast, scene
from tests.mystics import changes, faithful, magician, strengths
from tests.stage import Say


def harming(name, strength):
    def play(stage):
        magician(stage, name)
        stage.add(1, "", 35)
        cast(stage, 1, damage=[GRAZE])
        return strengths(stage)

    return scene(name, [(1, strength)])(play)


def altering(name, seat, expect, *say, mystic=magician, use=cast):
    def play(stage):
        mystic(stage, name)
        stage.add(seat, "", 28)
        use(stage, 1, *say)
        return changes(stage, 1)

    return scene(name, expect)(play)


def healing(name, mystic, use):
    def play(stage):
        mystic(stage, name)
        stage.add(0, "", 28)
        stage.table.update(1, wound=3)
        use(stage, 1)
        return stage[1].wound

    return scene(name, 2)(play)


def summoning(name, creature, mystic=magician, use=cast):
    def play(stage):
        mystic(stage, name)
        use(stage, None)
        return [stage[one].profile.name for one in stage.table.standing(0)[1:]]

    return scene(name, [creature])(play)


test_raw_bolt = harming("raw-bolt", 2)
test_ember_dart = harming("ember-dart", 4)
test_ice_needle = harming("ice-needle", 4)
test_thunderclap = harming("thunderclap", 7)
test_numbing_sleet = altering("numbing-sleet", 1, {"INI": -2, "MOV": -2.5})
test_leeching_gloom = altering("leeching-gloom", 1, {"ATT": -1, "DEF": -1})
test_tailwind = altering("tailwind", 0, {"INI": 1, "MOV": 2.5})
test_sunlit_blade = altering("sunlit-blade", 0, {"ATT": 1, "STR": 2})
test_granite_hide = altering("granite-hide", 0, {"RES": 6}, Say("intensity", values=(3, 3, 8)))
test_guided_hand = altering("guided-hand", 0, {"ATT": 1, "DEF": 1}, mystic=faithful, use=call)
test_weight_of_doubt = altering("weight-of-doubt", 1, {"ATT": -1, "COU": -2}, mystic=faithful, use=call)
test_mending_ray = healing("mending-ray", magician, cast)
test_closing_of_wounds = healing("closing-of-wounds", faithful, call)
test_rouse_the_cairn = summoning("rouse-the-cairn", "Walking cairn")
test_beckon_the_shade = summoning("beckon-the-shade", "Lesser shade")
test_votive_flame = summoning("votive-flame", "Votive wisp", faithful, call)


@scene("cinder-burst", [(1, 3), (2, 3)])
def test_cinder_burst_spares_no_friend(stage):
    magician(stage, "Cinder Burst")
    stage.add(0, "", 35, 35)
    stage.add(1, "", 35)
    stage.add(1, "", 35, 20)
    cast(stage, 2, damage=[GRAZE] * 2)
    return strengths(stage)


@scene("whirling-guard", {"DEF": 3})
def test_whirling_guard_is_cast_in_the_combat_phase(stage):
    magician(stage, "Whirling Guard")
    stage.add(1, touching=0)
    stage.combat(say=[Say("cast")], dice={"pow": [4], "ini": [4, 2]}, until="dice")
    return changes(stage, 0)


@scene("smiting-word", [(1, 4)])
def test_smiting_word(stage):
    faithful(stage, "Smiting Word")
    stage.add(1, "", 35)
    call(stage, 1, damage=[GRAZE])
    return strengths(stage)


@scene("mantle-of-the-devout", {"RES": 3})
def test_mantle_of_the_devout(stage):
    faithful(stage, "Mantle of the Devout")
    call(stage, None)
    return changes(stage, 0)


@scene("chorus-of-wrath", [{"STR": 2}, {"STR": 2}, {}, {}])
def test_chorus_of_wrath_fills_the_aura(stage):
    faithful(stage, "Chorus of Wrath")
    for seat, x in ((0, 10), (0, 40), (1, 28)):
        stage.add(seat, "", x)
    call(stage, None)
    return [changes(stage, one) for one in range(4)]


@scene("second-dawn", (False, 0, {}, 0, True))
def test_second_dawn_brings_a_friend_back_whole_and_with_no_faith(stage):
    faithful(stage, "Second Dawn", aspects=[2, 1, 1])
    faithful(stage, "Guided Hand", x=50)
    stage.table.gain(1, "tailwind", Until.ROUND)
    stage.rule(lambda table: suffer(table, 1, 4))
    call(stage, None)
    risen = stage[1]
    return risen.out, risen.wound, changes(stage, 1), risen.faith, any(one.known for one in risen.effects)
