"""A battle, from the challenge to its result: secret scenario cards, then armies, then the game (24.1.1)."""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.club.campaigns import mustering, written
from aarklash.club.campaigns.model import MOST_BATTLES, Battle, Campaign, Force, Part
from aarklash.club.campaigns.sheets import Sheet
from aarklash.editions.skirmish.incarnation import goals, reports, starting
from aarklash.editions.skirmish.incarnation.terms import Incarnation, ScenarioCard, Side
from aarklash.editions.skirmish.state import Setup
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied


def scenarios_for(campaign: Campaign, sheet: Sheet) -> list[ScenarioCard]:
    """A hero has those of his Act. Acts mean nothing to a company with no quest (section 24)."""
    if campaign.adventure:
        return written.roads(written.adventure_of(campaign), sheet.quests[-1]) if sheet.vow else []
    living = {"", *(slug(one.name) for one in sheet.soldiers if not one.lost)}
    cards = [one for one in starting.scenario_cards(campaign.rules).values() if slug(one.personality) in living]
    cards = [one for one in cards if sheet.quest is None or sheet.quests[sheet.quest].allows(one)]
    return [replace(one, points=campaign.points or one.points) for one in cards]


def hindrance(campaign: Campaign, number: int, sheet: Sheet) -> str:
    """Why a player cannot be given a battle now, if he cannot."""
    if campaign.next_battle(number):
        return "battle-first"
    if campaign.adventure:
        return "quest-over" if number == written.HERO and not sheet.vow else ""
    if sheet.player.retired:
        return "retired"
    if all(one.lost for one in sheet.soldiers):
        return "no-company"
    return "shadow-first" if sheet.vow and not sheet.vow.shadow else ""


def challenge(campaign: Campaign, first: int, second: int) -> Battle:
    if first == second or (campaign.adventure and first != written.HERO):
        raise Denied("no-opponent")
    if len(campaign.battles) >= MOST_BATTLES:
        raise Denied("too-many-battles", limit=MOST_BATTLES)
    sheets = {number: Sheet(campaign, number) for number in (first, second)}
    for number, sheet in sheets.items():
        if why := hindrance(campaign, number, sheet):
            raise Denied(why, name=sheet.player.name)
    campaign.numbered += 1
    parts = Part(player=first, vow=sheets[first].quest), Part(player=second, vow=sheets[second].quest)
    campaign.battles.append(battle := Battle(number=campaign.numbered, parts=parts))
    for seat, sheet in enumerate(sheets.values()):
        if sheet.player.bot and not campaign.adventure:
            cards = scenarios_for(campaign, sheet)
            lot = Random(f"{campaign.seed} scenario {battle.number} {seat}").random()
            choose(campaign, battle, seat, cards[int(lot * len(cards))].id)
    return battle


def choose(campaign: Campaign, battle: Battle, seat: int, key: str) -> None:
    """He may change his mind until both cards are turned over."""
    if battle.revealed:
        raise Denied("cards-revealed")
    part = battle.parts[seat]
    card = next((one for one in scenarios_for(campaign, Sheet(campaign, part.player)) if one.id == key), None)
    if card is None:
        raise Denied("no-such-scenario", name=key)
    part.scenario = card
    if campaign.adventure:
        force = written.enemy_force(campaign, written.chapter_of(written.adventure_of(campaign), card))
        battle.parts[written.ADVERSARY].scenario, battle.parts[written.ADVERSARY].force = force.side.scenario, force
    for place, one in enumerate(battle.parts):
        if battle.revealed and campaign.players[one.player].bot and one.scenario and not one.force:
            muster(campaign, battle, place, mustering.suggested(campaign, Sheet(campaign, one.player), one.scenario))


def trial(campaign: Campaign, battle: Battle, seat: int, soldiers: Iterable[int]) -> Force:
    part = battle.parts[seat]
    if part.scenario is None or not battle.revealed:
        raise Denied("cards-first")
    if battle.forces:
        raise Denied("armies-revealed")
    sheet = Sheet(campaign, part.player)
    force = mustering.force_of(campaign, sheet, part.scenario, soldiers)
    for number in mustering.in_the_shadows(campaign, sheet, part.scenario):
        if number in force.soldiers:
            name = sheet.soldiers[number].name
            raise BadInput(tr("{name} already comes to this battle as the Shadow, for nothing.", name=name))
    return force


def muster(campaign: Campaign, battle: Battle, seat: int, soldiers: Iterable[int]) -> None:
    """Likewise until both armies are shown."""
    force = trial(campaign, battle, seat, soldiers)
    if faults := mustering.problems(campaign, force):
        raise BadInput(" ".join(map(campaign.rules.words().say, faults)))
    battle.parts[seat].force = force


def _ready(battle: Battle) -> tuple[Force, Force]:
    if battle.forces is None:
        raise Denied("armies-first")
    return battle.forces


def table_of(campaign: Campaign, battle: Battle) -> str:
    """The one that suits the challenger's story, or else his opponent's."""
    wanted = [one.scenario.table for one in battle.parts if one.scenario]
    known = campaign.rules.tables()
    return next((one for one in wanted if one in known), campaign.rules.default_table)


def rounds_of(battle: Battle) -> int:
    first, second = (Side(scenario=one.scenario) for one in battle.parts)
    return goals.rounds_of(Incarnation(sides=(first, second)))


def set_up(campaign: Campaign, battle: Battle) -> Setup:
    first, second = _ready(battle)
    terms = Incarnation(sides=(first.side, second.side))
    return starting.set_up(campaign.rules, (first.army, second.army), terms, table_of(campaign, battle))


def dice_of(campaign: Campaign, battle: Battle) -> Callable[[], int]:
    """Always the same for one battle, so that nobody gains by typing its result again."""
    lots = Random(f"{campaign.seed} dice {battle.number}")
    return lambda: int(lots.random() * 6) + 1


def as_told(report: reports.SideReport, act: int | None) -> reports.Told:
    """What a correction starts from. Dice that have been rolled stand."""
    fates = report.fates
    return reports.Told(
        accomplished=report.accomplished,
        killed=tuple(one.at for one in fates if one.killed),
        exploits=tuple((one.at, card) for one in fates for card in one.exploits),
        lost=tuple((one.at, card) for one in fates for card in one.lost),
        reborn=act == 3 and report.verdict == "fatality" and report.accomplished,
        shadow_slain=report.shadow_slain,
        resurrected=tuple(one.at for one in fates if one.resurrected) if report.accomplished else None,
    )


def type_in(campaign: Campaign, battle: Battle, told: tuple[reports.Told, reports.Told]) -> None:
    """The result of a game with miniatures, or a correction."""
    first, second = _ready(battle)
    terms = Incarnation(sides=(first.side, second.side))
    report = reports.typed(campaign.rules, (first.army, second.army), terms, told, dice_of(campaign, battle))
    if battle.report is None:
        battle.typed = True
    else:
        battle.corrected = True
    battle.report = report
    # What was prepared on the strength of the old result must be prepared again. A game that has begun goes on.
    for part in battle.parts:
        if (later := campaign.next_battle(part.player)) and not later.fixture and _outdated(campaign, later):
            campaign.battles.remove(later)


def _outdated(campaign: Campaign, battle: Battle) -> bool:
    for part in battle.parts[: 1 if campaign.adventure else 2]:
        sheet, card = Sheet(campaign, part.player), part.scenario
        if sheet.quest != part.vow or (card and card.id not in [one.id for one in scenarios_for(campaign, sheet)]):
            return True
        if card and part.force:
            chosen = [one for one in part.force.soldiers if one is not None]
            if any(sheet.soldiers[one].lost for one in chosen):
                return True
            if mustering.force_of(campaign, sheet, card, chosen).side != part.force.side:
                return True
    return False


def may_call_off(campaign: Campaign, battle: Battle, player: int | None) -> bool:
    """A player may decline a battle, but not once he has seen his opponent's card. The organiser always may."""
    if battle.seat_of(player) is None or battle.fixture or battle.report:
        return False
    return player == written.HERO if campaign.adventure else not battle.revealed


def call_off(campaign: Campaign, battle: Battle) -> None:
    if battle.report:
        raise Denied("battle-over")
    campaign.battles.remove(battle)


def may_type(campaign: Campaign, battle: Battle, player: int | None) -> bool:
    """Either of two people may, once, unless it is being played here. The organiser always may."""
    people = not any(campaign.players[one.player].bot for one in battle.parts)
    return people and battle.seat_of(player) is not None and not (battle.fixture or battle.report)
