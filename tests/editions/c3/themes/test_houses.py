from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS, elements_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.talents.mutagen import give_die, offer_roll, points_of
from tests.editions.c3.themes.armies import card, check, faults
from tests.scenes import scene
from tests.stage import Say, Stage


def mastered(stage, solo, elements, **fields):
    stage.add(0, "POW 4", 20, character=True, elements=elements, capacities=[solo], **fields)
    return [ELEMENTS[one] for one in elements_of(stage.table, 0)]


@scene("army-of-the-dead", expect=[8, 8, 10])
def test_army_of_the_dead_makes_skeletons_cheaper(stage):
    for name in ("Guerrier Squelette", "Skeleton in armour", "Zombie"):
        stage.add(0, "Army of the dead", name=name)
    return [stage.table.cost(one) for one in range(3)]


@scene("blazing-lord", expect=(2, 4, 4))
def test_a_destructor_trades_attack_for_speed_and_pursuits(stage):
    stage.add(0, "ATT 5, Implacable/2", 20, capacities=["Blazing lord"])
    stage.moment(Hook.STRATEGY, say=[Say("destructor", values=(3, 1, 2))])
    return stage.table.value(0, Stat.ATT), stage.table.value(0, Stat.INI), stage.table.modify(Hook.PURSUITS, 0, 1)


def test_a_strategist_cannot_go_below_no_attack(stage):
    stage.add(0, "ATT 2", 20, capacities=["Blazing lord"])
    assert max(one.values[:1] for one in stage.moment(Hook.STRATEGY, until="blazing-lord").options) == (2,)
    stage.go_on(say=[Say("strategist", values=(2, 0, 0))])
    assert roll_of(stage.table, 0, Stat.DIS).bonus == 5


@scene("fire-of-hestia", expect=["darkness", "fire", "water"])
def test_fire_replaces_the_chosen_element(stage):
    return mastered(stage, "Fire", ["darkness", "water", "earth"], figures={"element-given-up": 2})


@scene("air-of-sarlath", expect=["darkness", "air"])
def test_air_never_replaces_darkness(stage):
    return mastered(stage, "Air (Sarlath)", ["darkness", "water"])


@scene("air-of-icquor", expect=["light", "air"])
def test_air_never_replaces_light(stage):
    return mastered(stage, "Air (Icquor)", ["light", "water"])


def test_a_magician_of_darkness_alone_has_nothing_to_trade():
    assert faults("House of Hestia", card("POW 4", character=True, elements=["darkness"], takes=["Fire"])) == ["solo"]


def attack_test(stage, fighter, **script):
    stage.rule(lambda table: take(table, roll_of(table, fighter, Stat.ATT, [("stat.def", 7)])), **script)
    return stage.tests("att")[-1]["total"]


@scene("paradox", expect=[9, 5])
def test_a_paradox_die_serves_once_and_is_not_rolled_again(stage):
    stage.duel("Paradox, Luck")
    stage.moment(Hook.MUSTERED, dice={"paradox": [6]})
    first = attack_test(stage, 0, say=[Say("use-paradox")])
    return [first, attack_test(stage, 0, say=[Say("keep-luck")], dice={"att": [2]})]


def test_a_paradox_die_spoils_an_enemys_test_unless_he_uses_one_too():
    for enemy, faces, rolled, total in (("", [2], [], 5), ("Paradox", [2, 5], [4], 7)):
        stage = Stage()
        stage.duel("Paradox", enemy)
        stage.moment(Hook.MUSTERED, dice={"paradox": faces})
        assert attack_test(stage, 1, say=[Say("use-paradox")] * len(faces), dice={"att": rolled}) == total


def test_a_tie_on_a_paradox_die_is_rolled_again(stage):
    stage.duel("Paradox")
    stage.moment(Hook.MUSTERED, dice={"paradox": [5]})
    stage.combat(say=[Say("use-paradox")], dice={"ini": [5, 2, 4]}, until="dice")
    assert stage.table.state.combat.first == 1


def test_there_is_a_paradox_die_for_every_250_points(stage):
    stage.add(0, "Paradox", cost=250)
    stage.moment(Hook.MUSTERED, dice={"paradox": [1, 2]})
    assert len(stage.events("effect-roll")) == 2


@scene("prophetic-insanity", expect=((2, 0), (1,)))
def test_each_prophet_puts_a_card_aside(stage):
    for x in (20, 30):
        stage.add(0, "", x, capacities=["Prophetic insanity"])
    stage.add(0, "", 40)
    stage.table.update_camp(0, unplayed=(0, 1, 2), pile=(2, 0, 1))
    stage.moment(Hook.STRATEGY)
    return stage.table.state.camps[0].reserve, stage.table.state.camps[0].pile


@scene("black-weapons", expect=5)
def test_black_weapons_are_cheaper_in_the_house_of_sarlath(stage):
    stage.add(0, "Paradox", cost=0, capacities=["Black weapons"] * 2)
    return stage.table.cost(0)


def mutate(stage, line, faces):
    stage.add(0, line, 20)
    give_die(stage.table, 0)
    stage.rule(lambda table: offer_roll(table, 0), dice={"mutagenic": [faces]})
    return points_of(stage.table, 0)


@scene("charnel", expect=3)
def test_charnel_gives_mutagenic_minus_one(stage):
    return mutate(stage, "Charnel", 4)


def test_charnel_gives_a_mutant_the_better_of_two_dice(stage):
    assert mutate(stage, "Charnel, Mutagenic/1", (1, 4)) == 5


@scene("mystic", expect=(True, 14, 18))
def test_a_mystic_has_consciousness(stage):
    for line in ("", "POW 3"):
        stage.add(0, line, capacities=["Mystic"])
    return stage.table.has(0, "consciousness"), stage.table.cost(0), stage.table.cost(1)


@scene("resurrection-of-lazarian", expect=[1, 2])
def test_resurrection_helps_the_first_regeneration_roll_nearby(stage):
    stage.add(0, "Charnel", 20, capacities=["Resurrection"])
    for x in (28, 40):
        stage.add(0, "Charnel, Regeneration/5", x)
    for one in (1, 2):
        stage.table.update(one, wound=2)
    stage.maintenance(dice={"regeneration": [4, 4, 4]})
    return [stage[one].wound for one in (1, 2)]


@scene("supremacy", expect=0)
def test_a_mantis_character_wins_a_tie_on_initiative(stage):
    stage.duel("Supremacy", "INI 4", character=True)
    stage.combat(dice={"ini": [5, 4]}, until="dice")
    return stage.table.state.combat.first


def test_supremacy_is_free_for_troops():
    assert check("House of Mantis", card()).cost == 10


@scene("prince-of-darkness", expect=(10, 25, True, 24))
def test_a_prince_of_darkness_leads(stage):
    for line in ("FEAR 7", "Leadership/15"):
        stage.add(0, line, capacities=["Prince of Darkness"])
    return aura(stage.table, 0), aura(stage.table, 1), stage.table.has(0, "authority"), stage.table.cost(0)


@scene("gospel-of-evil", expect=[5, 3])
def test_the_gospel_adds_up_for_the_faithful_of_salauel(stage):
    stage.add(0, "", 20, aspects=[1, 1, 1], aura=10, cult="Salaüel", capacities=["Gospel of Evil"])
    stage.add(0, "", 20, 36, aspects=[1, 1, 1], aura=10, cult="merin")
    for x in (26, 50):
        stage.add(0, "", x, capacities=["Gospel of Evil"])
    return [roll_of(stage.table, one, Stat.FAITH).bonus for one in (0, 1)]


@scene("fiancee-of-the-tomb", expect=10)
def test_a_fiancee_of_the_tomb_leads(stage):
    stage.add(0, name="Banshee", capacities=["Fiancée du Caveau"])
    return aura(stage.table, 0)


def test_fiancees_are_banshees_and_few():
    def banshees(count, **fields):
        return card(count=count, takes=["Fiancée of the Tomb"], **{"name": "Banshee (1)", **fields})

    assert [faults(None, banshees(count), points=150) for count in (2, 3)] == [[], ["one-for-every"]]
    assert faults(None, banshees(1, name="Ghoul")) == ["bearer"]


def recovery(stage, power, faces):
    stage.add(0, "POW 6", 20, people="acheron", elements=["darkness"], artefacts=["Phylactery of Power"])
    stage.add(1, "POW 6", 32, elements=["light"])
    stage.mystic_phase(say=[Say("phylactery", name=f"phylactery-{power}")], dice={"pow": faces})
    return [any(stage[one].gems) for one in (0, 1)]


@scene("phylactery-of-power", expect=[True, False])
def test_flow_saves_a_one(stage):
    return recovery(stage, "flow", [1, 1])


def test_perturbation_spoils_a_two(stage):
    assert recovery(stage, "perturbation", [2, 2]) == [True, False]
