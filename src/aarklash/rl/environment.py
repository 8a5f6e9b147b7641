"""A game as an agent-environment cycle."""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from aarklash.cards.armies import Army
from aarklash.editions.lookup import edition_of
from aarklash.game import Game
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import FilePath
from aarklash.kernel.terminal import plain
from aarklash.packs import army_with, find_packs
from aarklash.rl.features import BOUND, Features
from aarklash.rl.menus import ACTIONS, MORE, Menu

AGENTS = ("player_0", "player_1")
# Rows for fighters who join during the game.
_NEWCOMERS = 16
Observation = dict[str, Any]


class Environment(AECEnv[str, Observation, int | None], EzPickle):
    """As PettingZoo's own, a copy or a pickle of it is a new environment, to be reset."""

    metadata = {"name": "aarklash_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, start: Callable[..., Game], render_mode: str | None) -> None:
        EzPickle.__init__(self, start, render_mode)
        if render_mode not in (None, "ansi", "human"):
            raise BadInput(f'render_mode is "ansi", "human" or None, and not "{render_mode}"')
        self._start, self.render_mode, self._rng = partial(start, log=render_mode is not None), render_mode, Random()
        self.game, self.possible_agents, self._told = self._start(seed=0), list(AGENTS), 0
        board = self.game.view(None).board()
        sections = ("ask.", "answer.", "effect.")
        self.words = sorted(filter(lambda key: key.startswith(sections), edition_of(board.ruleset).words().ids()))
        self._features = Features(self.words, len(board.state.fighters) + _NEWCOMERS)
        self._menu: Menu | None = None
        self.action_spaces: dict[str, spaces.Space[Any]] = {agent: spaces.Discrete(ACTIONS) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (self._features.size,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        number = int(self._rng.random() * 2**53)
        self.game, self.agents, self._told = self._start(seed=number, west=number % 2), list(AGENTS), 0
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0), dict.fromkeys(AGENTS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(AGENTS, False), dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[0]
        self._go_on()

    def _go_on(self) -> None:
        decision = self.game.pending()
        self._menu = Menu(decision) if decision else None
        if decision:
            self.agent_selection = AGENTS[decision.seat]
        elif result := self.game.result:
            self.terminations = dict.fromkeys(AGENTS, True)
            if result.winner is not None:
                self.rewards = {AGENTS[result.winner]: 1.0, AGENTS[1 - result.winner]: -1.0}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _mask(self, agent: str) -> Any:
        mask = np.zeros(ACTIONS, np.int8)
        if self._menu and agent == self.agent_selection:
            mask[: len(self._menu.page)], mask[MORE] = 1, self._menu.has_more
        return mask

    def observe(self, agent: str) -> Observation:
        menu = self._menu if agent == self.agent_selection else None
        seen = self._features.of(self.game.view(AGENTS.index(agent)), menu)
        return {"observation": seen, "action_mask": self._mask(agent)}

    def labels(self) -> list[str]:
        """The actions on offer, in words."""
        return [self.game.say(one.answer.label) for one in self._menu.page] if self._menu else []

    def step(self, action: int | None) -> None:
        if (menu := self._menu) is None:
            self._was_dead_step(action)
            return
        agent = self.agent_selection
        if action is None or not self.action_spaces[agent].contains(action) or not self._mask(agent)[int(action)]:
            raise BadInput(f"the action {action} is not in the mask of {agent}")
        if action == MORE:
            menu.turn_page()
        elif (item := menu.page[action]).draft:
            self._menu = Menu(menu.decision, item.answer)
        else:
            self.game.answer(menu.decision, item.answer)
            self._go_on()

    def render(self) -> str | None:
        """What a spectator has seen since the last call."""
        if self.render_mode is None:
            logger.warn("render() shows nothing, since the environment was made with no render_mode.")
            return None
        events = self.game.events()
        text, self._told = "\n".join(map(self.game.say, events[self._told :])), len(events)
        if self.render_mode == "human" and text:
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            print(plain(text).encode(encoding, "replace").decode(encoding))
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing to release."""


def env(
    first: Army | FilePath, second: Army | FilePath | None = None, *, render_mode: str | None = None, **terms: Any
) -> AECEnv[str, Observation, int | None]:
    """With no `second` army, a mirror game. `terms` are those of `Game.start`, but for `seed`, `west` and `log`."""
    if ignored := sorted(terms.keys() & {"seed", "west", "log"}):
        logger.warn(f"env() ignores {' and '.join(ignored)}. Give a seed to reset(), which also chooses the sides.")
    terms["packs"] = packs = find_packs(terms.get("packs", ()))
    armies = [one if isinstance(one, Army) else army_with(one, packs) for one in (first, second or first)]
    return OrderEnforcingWrapper(Environment(partial(Game.start, *armies, **terms), render_mode))
