"""The odds."""

from aarklash.editions.skirmish.odds.questions import SkirmishQuestions


class QuestionsC2(SkirmishQuestions):
    shots = ("accurate", "quick", "counter")
