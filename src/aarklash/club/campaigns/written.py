"""A written adventure as a campaign of two: the hero's player, and whoever plays the enemies that it prints."""

from msgspec.structs import replace

from aarklash.bots import make_bot
from aarklash.cards.armies import Army
from aarklash.club.campaigns import companies
from aarklash.club.campaigns.acts import Progress
from aarklash.club.campaigns.model import Campaign, Force, Player, Vow
from aarklash.club.campaigns.sheets import INCARNATION
from aarklash.editions.skirmish.incarnation.terms import ScenarioCard, Side
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.packs.adventures import Adventure, Chapter
from aarklash.rooms.charter import Denied

HERO, ADVERSARY = 0, 1


def adventure_of(campaign: Campaign) -> Adventure:
    known = campaign.rules.house.adventures
    if campaign.adventure not in known:
        raise BadInput(tr('its packs have no adventure "{key}"', key=campaign.adventure))
    found: Adventure = known[campaign.adventure]
    return found


def begin(campaign: Campaign, gift: int = 0, elixir: int = 0, bot: str | None = None) -> None:
    """Fill in a new campaign, which names its adventure. The gift and the Elixir are places in its lists."""
    story = adventure_of(campaign)
    for place, prizes in ((gift, story.gifts), (elixir, story.elixirs)):
        if place not in range(len(prizes)):
            raise Denied("no-such-choice", name=place)
    if bot:
        make_bot(bot)
    soldiers = companies.one_by_one((story.hero, story.mentor, *story.allies, *story.followers))
    campaign.players = [
        Player(name=story.company, people=story.hero.fighter.people, soldiers=soldiers),
        Player(name=story.enemy, people=story.chapters[0].enemy[0].fighter.people, bot=bot),
    ]
    prize = story.elixirs[elixir]
    title = story.title * (prize == INCARNATION)
    vow = Vow(hero=0, mentor=1, gift=story.gifts[gift], elixir=prize, title=title, adversary=ADVERSARY)
    companies.begin_quest(campaign, HERO, vow)
    companies.cast_shadow(campaign, HERO, story.shadow)


def roads(story: Adventure, progress: Progress) -> list[ScenarioCard]:
    """The chapters that the hero may play: in the story's order, with those that he has won last."""
    cards = [one.card for one in story.chapters if progress.allows(one.card)]
    return sorted(cards, key=lambda card: (card.id in progress.won, card.act))


def chapter_of(story: Adventure, card: ScenarioCard) -> Chapter:
    return next(one for one in story.chapters if one.card.id == card.id)


def enemy_force(campaign: Campaign, chapter: Chapter) -> Force:
    """It comes fresh to each battle, so it seeks no experience."""
    player, people = campaign.players[ADVERSARY], chapter.enemy[0].fighter.people
    army = Army(name=player.name, edition=campaign.edition, people=people, cards=chapter.enemy)
    cost = campaign.rules.cost(army)
    card = replace(chapter.against, points=max(chapter.against.points, cost))
    return Force(army, Side(scenario=card, exploits=False), (None,) * len(army.profiles), cost)
