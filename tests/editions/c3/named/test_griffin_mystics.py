import pytest

from aarklash.editions.c3.appendix import Section
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.skirmish.building.army_rules import parade
from aarklash.editions.skirmish.mystic.believers import new_faith
from aarklash.editions.skirmish.mystic.outcomes import Harms
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import DEAD, apart, blow, charge, fight, fire, never_offered, place, totals
from tests.editions.c3.belongings.plays import AEGIS, EDITION, army, card, faults, faults_on, hero, priest, renewed
from tests.editions.c3.mystic.plays import call, cast, faithful, magician, stage_with
from tests.scenes import scene
from tests.stage import Say, bow

GRIFFIN = {"people": "akkylannie"}
INQUISITOR = {"name": "Griffin inquisitor", **GRIFFIN}
FIRE = {"fire": 6}


def incantation(stage, others, name="Griffin inquisitor"):
    magician(stage, "Wave of Fervour", gems=FIRE, name=name, **GRIFFIN)
    for x, y in ((27, 27), (27, 30), (27, 33), (30, 27), (30, 33), (33, 27))[:others]:
        stage.add(0, "", x, y, **INQUISITOR)
    stage.add(0, "", 40, **INQUISITOR)
    cast(stage, None)
    return totals(stage, "pow", 0)[0] - 9


@scene("griffin-inquisitor", expect=5)
def test_inquisitors_support_each_other_up_to_five(stage):
    return incantation(stage, 6)


def test_only_those_within_5_cm_support_an_inquisitor(stage):
    assert incantation(stage, 1) == 1


@scene("eschelius-the-ardent", expect=2)
def test_eschelius_gains_two_at_most(stage):
    return incantation(stage, 4, "Eschelius le Fervent")


TEMPLAR = card(name="Templier de l'Inquisition", **GRIFFIN)


@scene("the-armed-hand-of-the-inquisition", expect=(["inquisitor"], []))
def test_templars_of_the_inquisition_need_an_inquisitor(stage):
    return faults_on(stage, TEMPLAR), faults_on(stage, TEMPLAR, hero(name="Eschelius the Ardent", **GRIFFIN))


@pytest.mark.parametrize(("path", "hits"), [("redemption", 1), ("theurgy", 0)])
def test_a_templar_relays_spells_of_redemption(path, hits):
    figures = {"price": {"fire": 1}, "difficulty": 5, "reach": 5, "aim": Aim.ENEMY, "outcomes": (Harms(3),)}
    stage = stage_with(Section("Test").spell("Brand", "Burns.", paths=(path,), cost=1, **figures))
    magician(stage, "Brand", gems=FIRE, **INQUISITOR)
    stage.add(1, "", 42)
    stage.add(0, "", 36, 34, name=TEMPLAR.fighter.name, **GRIFFIN)
    cast(stage, 1, damage=[(1, 2)] * hits)
    assert len(stage.damage()) == hits


def stunned(stage):
    return [one.id for one in stage.table.state.fighters if stage.table.has(one.id, "stunned")]


@scene("wave-of-fervour", expect=[1])
def test_the_wave_stuns_enemies_after_an_engagement(stage):
    magician(stage, "Wave of Fervour", gems=FIRE)
    for seat, x, y in ((1, 42, 30), (0, 40, 35), (1, 50, 30)):
        stage.add(seat, "", x, y)
    charge(stage, Say("cast"), verb="engage", pow=[5])
    return stunned(stage)


def test_the_wave_does_not_follow_a_charge(stage):
    apart(stage, "POW 4", spells=["Wave of Fervour"], gems=FIRE)
    with never_offered("cast"):
        charge(stage, Say("cast"))


def incandescent(stage, faces, **fields):
    stage.duel("POW 4", "RES 12", spells=["Incandescent Chastisement"], gems=FIRE, **fields)
    cast(stage, None)
    return blow(stage, faces)


@scene("incandescent-chastisement", expect=DEAD)
def test_an_incandescent_triple_kills(stage):
    return incandescent(stage, (1, 1, 1), equipment=["Lame du jugement"])


def test_an_incandescent_blow_keeps_two_dice_of_three(stage):
    incandescent(stage, (1, 4, 5), equipment=["Judgement blade"])
    assert stage.damage()[0]["location"] == "chest"


def test_incandescent_chastisement_needs_a_judgement_blade(stage):
    with never_offered("cast"):
        incandescent(stage, (1, 2))


def circle(stage):
    magician(stage, "Circle of Protection", gems=FIRE)
    for line, x, y in (("FEAR 5", 35, 30), ("FEAR 6", 30, 35), ("", 25, 30), ("FEAR 5", 30, 15)):
        stage.add(1, line, x, y)
    cast(stage, None)


@scene("circle-of-protection", expect=([1], [], True))
def test_the_circle_stuns_and_bars_lesser_horrors(stage):
    circle(stage)
    inside = stunned(stage)
    decision = stage.turn(4, say=[Say("walk")], until="walk")
    refused = bool(decision.refusal(decision.place(Pose(30, 24))))
    stage.turn(4, say=[Say("engage", 4, 0)])
    return inside, stage.table.foes(0), refused


def test_one_who_leaves_the_circle_is_no_longer_stunned(stage):
    circle(stage)
    stage.maintenance()
    assert stunned(stage) == [1]
    stage.turn(1, say=[Say("walk"), Say("place", at=(44, 30))])
    assert stunned(stage) == []


@pytest.mark.parametrize(("verb", "dice", "zones"), [("keep-circle", [], 1), ("recover-mana", [3], 0)])
def test_the_circle_lasts_for_as_long_as_he_recovers_no_mana(stage, verb, dice, zones):
    circle(stage)
    stage.mystic_phase(say=[Say(verb)], dice={"pow": dice})
    assert len(stage.table.state.zones) == zones


def test_the_circle_ends_when_he_moves(stage):
    circle(stage)
    stage.turn(0, say=[Say("walk"), Say("place", at=(29, 28))])
    assert not stage.table.state.zones


def exorcist(stage):
    stage.add(0, "", 30, name="Exorciste du Griffon", **GRIFFIN)
    stage.add(1, "POW 3", 45, gems={"darkness": 2})
    stage.add(0, "", 40, 35)


@scene("the-anathema-of-merin", expect=(1, 4))
def test_the_anathema_turns_a_gem_into_a_point(stage):
    exorcist(stage)
    stage.turn(0, say=[Say("use"), Say("aim", 0, 1), Say("bestow", 0, 2), Say("raise", name="res")])
    return sum(stage[1].gems), stage.table.value(2, Stat.RES)


def test_the_anathema_is_laid_once_a_round(stage):
    exorcist(stage)
    with never_offered("use"):
        stage.turn(0, say=[Say("use"), Say("use")])


def abel(**fields):
    return hero(name="Abel le Colérique", rank="elite", artefacts=["Chastisement"], **GRIFFIN, **fields)


@scene("chastisement", expect=((1, 1, 0), 10, 1, True))
def test_chastisement_makes_abel_a_devout(stage):
    table = parade(stage.ruleset, army(abel()), EDITION.cards.outfit)
    return table[0].profile.aspects, table[0].profile.aura, total_of(new_faith(table, 0)), table.has(0, "fierce")


def test_abel_learns_one_miracle():
    assert [faults(abel(miracles=known)) for known in ([AEGIS], [AEGIS, "Psalm of Heroes"])] == [[], ["one-miracle"]]


def monk(name, *miracles):
    return priest("Warrior-monk", name=name, cult="merin", miracles=miracles, **GRIFFIN)


@scene("misericord", expect=(1, []))
def test_misericord_is_a_devout_with_a_miracle_more(stage):
    faithful(stage, line="Warrior-monk", name="Mirà (II) Miséricorde", rank="elite", **GRIFFIN)
    return renewed(stage), faults_on(stage, monk("Misericord", AEGIS, "Prophetic Clairvoyance"))


def foreseen(stage, faces):
    faithful(stage, "Prophetic Clairvoyance")
    call(stage, None, Say("intensity", values=(3, 3, 3)), prophetic_clairvoyance=[faces])
    return stage[0].faith


@scene("prophetic-clairvoyance", expect=9)
def test_clairvoyance_doubles_its_fervour(stage):
    return foreseen(stage, (4, 4))


def test_clairvoyance_loses_its_fervour_on_7(stage):
    assert foreseen(stage, (1, 6)) == 3


def assassination(stage, line, faces):
    apart(stage, "Assassin", line, artefacts=["The Ring of Redemption"])
    charge(stage)
    blow(stage, faces)
    return len(stage.damage()[0]["rolls"][0])


@scene("the-ring-of-redemption", expect=4)
def test_the_ring_gives_an_assassin_a_fourth_die(stage):
    return assassination(stage, "", (1, 1, 2, 3))


def test_the_ring_is_no_use_against_immunity(stage):
    assert assassination(stage, "Immunity/Assassin", (1, 2)) == 2


@scene("merin-s-inspiration", expect=[(10, 2), (0, 2)])
def test_merins_inspiration_gives_leadership_while_it_is_paid_for(stage):
    faithful(stage, "Merin's Inspiration")
    call(stage, None)
    found = []
    for verb in ("maintain", "let-end"):
        stage.maintenance(say=[Say(verb)])
        found.append((aura(stage.table, 0), stage[0].faith))
    return found


def holy_shot(stage, line="", **fields):
    faithful(stage, "Merin's Hand", "AIM 3, Warrior-monk", weapon=bow())
    stage.add(1, line, 45, **fields)
    call(stage, None)
    return fire(stage, aim=[2], damage=[(1, 1)]), totals(stage, "aim", 0)


@scene("merin-s-hand", expect=(DEAD, [6]))
def test_merins_hand_makes_bullets_sacred(stage):
    return holy_shot(stage)


@pytest.mark.parametrize(
    "fields", [{"line": "Righteous"}, {"line": "Being of Light"}, {"aspects": [1, 0, 0], "cult": "Merin"}]
)
def test_merins_hand_spares_the_holy(stage, fields):
    assert holy_shot(stage, **fields)[0] != DEAD


def psalm(stage, x=35, line="", people="akkylannie"):
    faithful(stage, "Psalm of Heroes", line, **GRIFFIN)
    stage.add(0, "", x, people=people)
    call(stage, None)
    stage.rule(lambda table: suffer(table, 1, 4))
    return stage[0].faith, renewed(stage)


@scene("psalm-of-heroes", expect=(6, 2 + 2 + 1))
def test_the_psalm_keeps_the_faith_of_the_fallen_apart_from_piety(stage):
    return psalm(stage, line="Piety/1")


@pytest.mark.parametrize("fields", [{"x": 38}, {"people": "alahan"}])
def test_the_psalm_is_for_griffins_nearby(stage, fields):
    assert psalm(stage, **fields) == (4, 2)


def test_spent_points_of_the_psalm_are_gone(stage):
    psalm(stage)
    stage.table.update(0, faith=0)
    assert (renewed(stage), renewed(stage)) == (2, 2)


def test_only_saphon_knows_the_psalm_besides_his_miracle():
    assert [faults(monk(name, AEGIS, "Psalm of Heroes")) for name in ("Saphon", "Orla")] == [[], ["one-miracle"]]


@scene("griffin-armour", expect=([5], True))
def test_griffin_armour_hinders_attacks(stage):
    stage.duel(artefacts=["Griffin armour"])
    fight(stage, place(1, 1, 1), place(0, 0, 2), Say("parry"), att=[4], parry=[5])
    return totals(stage, "att", 1), stage.table.has(0, "counter-attack")


@scene("sceptre-of-submission", expect=[3, 2, 3, 3])
def test_sceptres_hinder_enemies_nearby_once(stage):
    for y in (30, 33):
        stage.add(0, "", 30, y, artefacts=["Sceptre of Submission"])
    for line, x, y in (("", 40, 30), ("Fanaticism", 40, 33), ("", 45, 30)):
        stage.add(1, line, x, y)
    return [roll_of(stage.table, one, Stat.DEF).bonus for one in range(1, 5)]


def test_a_sceptre_is_for_griffin_characters():
    sceptre = {"artefacts": ["Sceptre of Submission"]}
    found = [faults(one) for one in (hero(**sceptre, **GRIFFIN), hero(**sceptre), card(**sceptre, **GRIFFIN))]
    assert found == [[], ["reserved"], ["for-characters"]]
