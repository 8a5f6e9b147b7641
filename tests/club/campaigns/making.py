"""Campaigns whose battles are typed in."""

from aarklash import make_bot
from aarklash.club.campaigns import battles, companies, mustering, written
from aarklash.club.campaigns.model import Campaign
from aarklash.club.campaigns.sheets import Sheet
from aarklash.editions.skirmish.incarnation import reports, starting
from aarklash.editions.skirmish.incarnation.reports import Told
from aarklash.game import Game
from aarklash.kernel.match import Match
from aarklash.packs import army_with, ruleset_with
from aarklash.packs.adventures import shelved

BELL, WEIGHT = "the-drowned-bell", "short-weight"
WON, LOST = Told(accomplished=True), Told(accomplished=False)
# In each chapter of Act II, the enemy's hero is the first of his army.
BEHEADED = Told(accomplished=False, killed=(0,))


def adventure(key=BELL, edition="c2", **choices):
    pack = shelved(edition)[f"{key}/{key}"][0]
    campaign = Campaign(name=key, edition=edition, packs=(pack,), adventure=key, seed="1")
    written.begin(campaign, **choices)
    return campaign


def club(*armies, edition="c2", **settings):
    campaign = Campaign(name="Fridays", edition=edition, seed="1", **settings)
    for name, army in zip("ABCD", armies or ("c2-alahan-300", "c2-acheron-300"), strict=False):
        companies.recruit(campaign, companies.enter(campaign, name), army_with(army))
    return campaign


def offered(campaign, player=0):
    return battles.scenarios_for(campaign, Sheet(campaign, player))


def prepared(campaign, act=None, players=(0, 1), soldiers=None):
    """A battle with both armies mustered. The first player takes his first card of this Act."""
    battle = battles.challenge(campaign, *players)
    for seat, player in enumerate(players):
        if not battle.parts[seat].scenario:
            card = next(one for one in offered(campaign, player) if seat or act in (None, one.act))
            battles.choose(campaign, battle, seat, card.id)
    for seat, part in enumerate(battle.parts):
        if not part.force:
            usual = mustering.suggested(campaign, Sheet(campaign, part.player), part.scenario)
            battles.muster(campaign, battle, seat, usual if seat or soldiers is None else soldiers)
    return battle


def fought(campaign, mine=WON, theirs=LOST, **how):
    battles.type_in(campaign, battle := prepared(campaign, **how), (mine, theirs))
    return battle


def at_the_threshold(key=BELL):
    campaign = adventure(key)
    fought(campaign)
    fought(campaign, WON, BEHEADED)
    return campaign


def lesson(campaign, player=0, soldier=0):
    """An experience card that this soldier can win."""
    profile = campaign.players[player].soldiers[soldier].fighter
    cards = starting.experience_cards(campaign.rules)
    return next(
        key for key, one in cards.items() if not one.card.several and starting.fits(campaign.rules, key, profile)
    )


def played_out(campaign, seed, hero="veteran", most=12):
    """Bots play an adventure by its suggestions. Gives its end, and each battle's card and verdict."""
    story = []
    while Sheet(campaign, 0).vow and len(story) < most:
        battle = prepared(campaign)
        rules, dice = ruleset_with(campaign.edition, campaign.packs), seed * 100 + len(story)
        match = Match.start(rules, battles.set_up(campaign, battle), dice, log=False)
        Game(match).play(make_bot(hero, dice), make_bot("veteran", dice))
        battle.report = reports.report(campaign.rules, match.setup, match.state)
        story.append((battle.parts[0].scenario.id, battle.report.sides[0].verdict))
    return Sheet(campaign, 0).quests[0].end, story
