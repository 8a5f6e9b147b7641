"""Whether an imported campaign makes sense."""

from aarklash.bots import make_bot
from aarklash.club.campaigns import written
from aarklash.club.campaigns.model import Campaign, Part
from aarklash.club.campaigns.sheets import Sheet
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr


def vet(campaign: Campaign) -> None:
    """A file of the right shape may still point at players and soldiers that it does not have."""
    players, _ = campaign.players, campaign.rules
    for number, player in enumerate(players):
        if player.bot:
            make_bot(player.bot)
        for vow in player.vows:
            if max(vow.hero, vow.mentor) >= len(player.soldiers) or vow.adversary >= len(players):
                raise _astray(f"players[{number}].vows")
    numbers = [one.number for one in campaign.battles]
    if numbers != sorted(set(numbers)) or max(numbers, default=0) > campaign.numbered:
        raise BadInput(tr('at "battles": their numbers do not rise'))
    for place, battle in enumerate(campaign.battles):
        whole = battle.parts[0].player != battle.parts[1].player and (battle.forces or not battle.report)
        if not (whole and all(_sound(campaign, one) for one in battle.parts)):
            raise _astray(f"battles[{place}]")
    if campaign.adventure and not (written.adventure_of(campaign) and len(players) == 2 and players[0].vows):
        raise BadInput(tr('at "players": an adventure has two, and the first has its quest'))
    for number in range(len(players)):
        Sheet(campaign, number)


def _astray(place: str) -> BadInput:
    return BadInput(tr('at "{place}": it names a player, a quest or a soldier that the campaign lacks', place=place))


def _sound(campaign: Campaign, part: Part) -> bool:
    if part.player >= len(campaign.players):
        return False
    player, force = campaign.players[part.player], part.force
    if part.vow is not None and part.vow >= len(player.vows):
        return False
    if force is None:
        return True
    if force.side.quest and force.side.quest.hero >= len(force.soldiers):
        return False
    known = all(one is None or one < len(player.soldiers) for one in force.soldiers)
    return known and part.scenario is not None and len(force.soldiers) == len(force.army.profiles)
