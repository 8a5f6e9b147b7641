"""A death with no blow, for the cards that answer one."""

from aarklash.editions.skirmish.rules.wounds import fall


def kill(stage, fighter, **script):
    return stage.rule(lambda table: fall(table, fighter, "event.killed"), **script)
