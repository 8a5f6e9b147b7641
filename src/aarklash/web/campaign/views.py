"""A campaign as one reader may see it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import asdict

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile, slug
from aarklash.club.campaigns import battles, companies, mustering, written
from aarklash.club.campaigns.model import Battle, Campaign, Force
from aarklash.club.campaigns.sheets import INCARNATION, Deed, Sheet, Soldier
from aarklash.club.campaigns.standings import standings
from aarklash.editions.common.card_faces import figures
from aarklash.editions.lookup import builder_for
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.incarnation import faces, limits, starting
from aarklash.editions.skirmish.incarnation.denouement import SURE
from aarklash.editions.skirmish.incarnation.reports import SideReport
from aarklash.editions.skirmish.incarnation.terms import Denouement, Prize, ScenarioCard, Shadow
from aarklash.kernel.language import translated
from aarklash.kernel.naming import named
from aarklash.packs import ruleset_with
from aarklash.packs.adventures import Adventure

Data = dict[str, Any]


class Reader(NamedTuple):
    """Secret choices are shown only to `player`. The organiser sees one by acting for him, and not otherwise."""

    organiser: bool
    player: int | None


class Cards:
    """An edition's cards, as the page shows them."""

    def __init__(self, rules: Skirmish) -> None:
        self.rules, self.experience = rules, starting.experience_cards(rules)
        self._effects = {one.id: one for one in rules.effects}
        self.prizes = {prize: (name, cost) for prize, name, cost in starting.prizes(rules)}

    def text(self, english: str) -> str:
        return self.rules.wording.own(english) or translated(english)

    def name(self, english: str) -> str:
        return named(english, words=self.rules.wording)

    def learnt(self, key: str) -> Data:
        return self.prize(Prize(kind="experience", name=key)) | {"id": key}

    def prize(self, prize: Prize) -> Data:
        name, cost = self.prizes.get(prize, (prize.name, 0))
        effect = self._effects.get(prize.name)
        face = {"summary": self.text(effect.summary) if effect else "", "figures": figures(effect) if effect else []}
        return {"prize": {"kind": prize.kind, "name": prize.name}, "name": self.name(name), "cost": cost, **face}

    def fighter(self, card: Card) -> Data:
        company = [one.name for one in card.staff + card.crew]
        profile = self.rules.converter.fighter(card.fighter)
        traits = list(map(self.name, (*profile.abilities, *card.extras, *company)))
        return {"name": self.name(profile.name), "profile": profile, "extras": traits}

    def shadow(self, shadow: Shadow) -> Data:
        learnt = [self.learnt(one) for one in [shadow.experience] if one]
        return self.fighter(starting.darkened(shadow.card)) | {"experience": learnt}

    def soldier(self, soldier: Soldier) -> Data:
        return self.fighter(soldier.card) | {
            "name": self.name(soldier.name),
            "personality": soldier.personality,
            "lost": soldier.lost,
            "battles": soldier.battles,
            "experience": list(map(self.learnt, soldier.experience)),
            "elixirs": list(map(self.prize, soldier.elixirs)),
        }

    def scenario(self, card: ScenarioCard) -> Data:
        plain = ("id", "act", "points", "duration", "deployment", "resurrection")
        facts = {key: getattr(card, key) for key in plain}
        facts |= {"name": self.name(card.name), "history": self.text(card.history)}
        stakes = {"victory": card.victory.bonus, "defeat": card.defeat.bonus}
        return facts | stakes | {"objective": faces.said(self.rules.words(), card.objective)}

    def adventure(self, story: Adventure) -> Data:
        return {
            "name": self.name(story.name),
            "summary": self.text(story.summary),
            "prologue": self.text(story.prologue),
            "hero": self.fighter(story.hero),
            "gifts": list(map(self.prize, story.gifts)),
            "elixirs": list(map(self.prize, story.elixirs)),
        }


def sight(campaign: Campaign, reader: Reader) -> Data:
    cards, sheets = Cards(campaign.rules), [Sheet(campaign, number) for number in range(len(campaign.players))]
    story = written.adventure_of(campaign) if campaign.adventure else None
    end = sheets[written.HERO].quests[-1].end if story else ""
    return {
        "id": campaign.id,
        "name": cards.name(campaign.name) if story else campaign.name,
        "edition": campaign.edition,
        "adapted": campaign.rules.adapts_incarnation,
        "points": campaign.points,
        "merciful": campaign.merciful,
        "scoring": campaign.scoring,
        "organiser": reader.organiser,
        "me": reader.player,
        "watcher": campaign.watcher,
        "adventure": story and {"prologue": cards.text(story.prologue), "ending": cards.text(getattr(story, end, ""))},
        "players": [_player(campaign, cards, number, one, reader) for number, one in enumerate(sheets)],
        "standings": [] if story else [one._asdict() for one in standings(campaign, sheets)],
        "battles": [_battle(campaign, cards, sheets, one, reader) for one in campaign.battles],
        "scenarios": [
            cards.scenario(one) | {"won": bool(story) and one.id in sheets[reader.player].quests[-1].won}
            for one in battles.scenarios_for(campaign, sheets[reader.player])
        ]
        if reader.player is not None
        else [],
    }


def _player(campaign: Campaign, cards: Cards, number: int, sheet: Sheet, reader: Reader) -> Data:
    player, quest = sheet.player, None
    if player.vows:
        vow, progress = player.vows[-1], sheet.quests[-1]
        quest = {key: getattr(vow, key) for key in ("hero", "mentor", "adversary")}
        quest |= {"gift": cards.prize(vow.gift), "elixir": cards.prize(vow.elixir)}
        quest |= {"shadow": vow.shadow and cards.shadow(vow.shadow)}
        quest |= {"act": progress.act, "threshold": progress.threshold, "end": progress.end}
    return {
        "name": cards.name(player.name) if campaign.adventure else player.name,
        "bot": player.bot,
        "people": player.people,
        "retired": player.retired,
        "token": player.token if reader.organiser and not player.bot else None,
        "hindrance": battles.hindrance(campaign, number, sheet),
        "soldiers": [cards.soldier(one) | {"cost": companies.cost_of(campaign, one)} for one in sheet.soldiers],
        "quest": quest,
        "bonus": sheet.bonus,
    }


def _battle(campaign: Campaign, cards: Cards, sheets: list[Sheet], battle: Battle, reader: Reader) -> Data:
    seat, fixture = battle.seat_of(reader.player), battle.fixture
    sides = []
    for place, part in enumerate(battle.parts):
        mine, sheet, card, force = place == seat, sheets[part.player], part.scenario, part.force
        side: Data = {"player": part.player, "chosen": card is not None, "mustered": force is not None}
        if card and (mine or battle.revealed):
            side["scenario"] = cards.scenario(card)
        # An adventure's enemies are printed in it.
        if force and (mine or battle.forces or (campaign.adventure and place == written.ADVERSARY)):
            side |= _force(cards, sheet, force)
        elif mine and card and battle.revealed:
            side["suggested"] = mustering.suggested(campaign, sheet, card)
        if battle.report:
            side["outcome"] = _outcome(cards, battle.report.sides[place], sheet.deeds[battle.number], side)
        sides.append(side)
    return {
        "number": battle.number,
        "sides": sides,
        "over": battle.report is not None,
        "ground": _ground(campaign, battle) if battle.revealed and not battle.report else None,
        "typed": battle.typed,
        "corrected": battle.corrected,
        "game": fixture
        and {"id": fixture.game, "watcher": fixture.watcher, "token": None if seat is None else fixture.tokens[seat]},
        "may_call_off": not battle.report
        and (reader.organiser or battles.may_call_off(campaign, battle, reader.player)),
        "may_type": bool(battle.forces) and (reader.organiser or battles.may_type(campaign, battle, reader.player)),
    }


def _ground(campaign: Campaign, battle: Battle) -> Data:
    return {"table": campaign.rules.tables()[battles.table_of(campaign, battle)], "rounds": battles.rounds_of(battle)}


def _outcome(cards: Cards, report: SideReport, deeds: list[Deed], side: Data) -> Data:
    def title(card: str) -> str:
        return card and cards.learnt(card)["name"]

    denouement, names = report.denouement or Denouement(), [one["name"] for one in side["fighters"]]
    rolls = [(name, die) for name, fate in zip(names, report.fates, strict=False) for die in fate.rolls]
    return {
        "verdict": report.verdict,
        "text": cards.text(denouement.text),
        "bonus": {} if report.verdict == "fatality" else denouement.bonus,
        "deeds": [one._asdict() | {"name": cards.name(one.name), "card": title(one.card)} for one in deeds],
        "rolls": [asdict(die) | {"name": name, "card": title(die.card)} for name, die in rolls if die.needs != SURE],
        "told": asdict(battles.as_told(report, side["act"])),
    }


def _force(cards: Cards, sheet: Sheet, force: Force) -> Data:
    held = {one.at: one.experience for one in force.side.warriors}
    quest = force.side.quest
    hero = quest and force.soldiers[quest.hero]
    names = [one.name for one in force.army.profiles]
    fighters = [
        {
            "name": cards.name(_numbered(names, at) if number is None else sheet.soldiers[number].name),
            "mortal": number is not None and (number == hero or sheet.soldiers[number].personality),
            "experience": [{"id": one, "name": cards.learnt(one)["name"]} for one in held.get(at, ())],
        }
        for at, number in enumerate(force.soldiers)
    ]
    return {"fighters": fighters, "cost": force.cost, "act": quest and quest.act, "learns": force.side.exploits}


def _numbered(names: list[str], at: int) -> str:
    return f"{names[at]} {names[: at + 1].count(names[at])}" if names.count(names[at]) > 1 else names[at]


def verdict(campaign: Campaign, force: Force) -> Data:
    """What an army would cost, and what is wrong with it."""
    rules, army, side = campaign.rules, force.army, force.side
    return {
        "cost": force.cost,
        "points": army.points,
        "followers": limits.followers_allowed(rules, army, side) if side.quest else None,
        "problems": list(map(rules.words().say, mustering.problems(campaign, force))),
    }


def shadows(campaign: Campaign, number: int, library: Iterable[Profile]) -> dict[str, Profile]:
    return {f"{slug(one.name)}-{one.cost}": one for one in companies.personalities(campaign, number, library)}


def choices(campaign: Campaign, number: int, library: Iterable[Profile]) -> Data:
    """What a player's quest may be made of. `gifts` and `elixirs` are, for each soldier, places among `prizes`."""
    cards, sheet = Cards(campaign.rules), Sheet(campaign, number)
    every = list(dict.fromkeys((*cards.prizes, INCARNATION)))
    places = {prize: place for place, prize in enumerate(every)}
    offered = [companies.prizes(campaign, one) for one in sheet.soldiers]
    return {
        "prizes": list(map(cards.prize, every)),
        "gifts": [[places[one] for one in gifts] for gifts, _ in offered],
        "elixirs": [[places[one] for one in elixirs] for _, elixirs in offered],
        "shadows": [
            {"id": key, "name": cards.name(one.name), "cost": cards.rules.converter.fighter(one).cost}
            for key, one in shadows(campaign, number, library).items()
        ],
    }


def equipment(campaign: Campaign, number: int, shadow: Shadow) -> Data:
    """What else a Shadow may take, and what is wrong with him as he is."""
    rules, sheet, card = campaign.rules, Sheet(campaign, number), Card(shadow.card.fighter)
    army = Army(name=card.fighter.name, edition=campaign.edition, people=card.fighter.people, cards=(card,))
    offers = builder_for(ruleset_with(campaign.edition, campaign.packs)).offers(army, 0)
    cards, hero = Cards(rules), sheet.vow and companies.priced(campaign, sheet.soldiers[sheet.vow.hero])
    return {
        "shadow": cards.shadow(shadow),
        "offers": [
            {"kind": one.kind, "id": one.name, "name": cards.name(one.name), "cost": one.cost}
            for one in offers
            if one.enforced and one.kind in ("spell", "artefact")
        ],
        "experience": [cards.learnt(one) for one in cards.experience if starting.fits(rules, one, card.fighter)],
        "problems": list(map(rules.words().say, limits.shadow_problems(rules, hero, shadow))) if hero else [],
    }
