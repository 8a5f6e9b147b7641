"""How often `veteran` brings each adventure's hero to the Elixir, against `veteran`."""

import argparse
from collections import Counter

from aarklash import Game, make_bot
from aarklash.club.campaigns import battles, mustering, written
from aarklash.club.campaigns.model import Campaign
from aarklash.club.campaigns.sheets import Sheet
from aarklash.editions.skirmish.incarnation import reports
from aarklash.kernel.match import Match
from aarklash.packs import ruleset_with
from aarklash.packs.adventures import shelved

MOST_BATTLES = 20


def play(campaign: Campaign, seed: int) -> str:
    """With the first gift, the first chapter on offer and the suggested army. Gives the quest's end."""
    written.begin(campaign)
    while (sheet := Sheet(campaign, written.HERO)).vow and len(campaign.battles) < MOST_BATTLES:
        battle, card = battles.challenge(campaign, 0, 1), battles.scenarios_for(campaign, sheet)[0]
        battles.choose(campaign, battle, 0, card.id)
        battles.muster(campaign, battle, 0, mustering.suggested(campaign, sheet, card))
        rules, dice = ruleset_with(campaign.edition, campaign.packs), 100 * seed + battle.number - 1
        match = Match.start(rules, battles.set_up(campaign, battle), dice, log=False)
        Game(match).play(make_bot("veteran", dice), make_bot("veteran", dice))
        battle.report = reports.report(campaign.rules, match.setup, match.state)
    return sheet.quests[0].end or "unfinished"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edition", default="c2")
    parser.add_argument("--tries", type=int, default=20)
    options = parser.parse_args()
    for key, (pack, story) in shelved(options.edition, own=False).items():
        ends, fought = Counter[str](), 0
        for seed in range(options.tries):
            campaign = Campaign(name=key, edition=options.edition, packs=(pack,), adventure=key.partition("/")[2])
            ends[play(campaign, seed)] += 1
            fought += len(campaign.battles)
        print(f"{story.name}: {dict(ends)}, {fought / options.tries:.1f} battles a try", flush=True)


if __name__ == "__main__":
    main()
