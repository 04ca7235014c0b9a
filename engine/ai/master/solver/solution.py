"""Solving a subgame, and reading one seat's plan off the result."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from engine.ai.master.solver import cfr
from engine.ai.master.solver.game import LEAD_ACTIONS, REPLY_ACTIONS, Game
from engine.ai.master.solver.plan import Mix, Plan, node
from engine.ai.master.solver.subgame import Subgame
from engine.ai.master.solver.tree import NO_CALL, Line
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACCEPT, FOLD, RAISE

# By how many calls can still be made. They leave a best response about 0.1 points of match chance.
_ITERATIONS: Final = (4, 24, 24, 32, 32)


def solved(subgame: Subgame, table: Array) -> Plan:
    """How the subgame's seat plays. `table` has the chances of winning the match between hands."""
    game = Game(subgame, table)
    step = game.rounds[0].entering[0].bet.step
    calls_left = max(line.bet.step for line in game.rounds[-1].playing) - step
    cfr.solve(game.phases, game.ranges, _ITERATIONS[calls_left])
    nodes = dict(_last_calls(game))
    for down in range(len(game.phases)):
        nodes |= _phase(game, down)
    return Plan.of(nodes, game.crossing)


def _phase(game: Game, down: int) -> dict[int, Mix]:
    """The game asks whether to call and then which card to play, but a batch asks both at once."""
    strategy = game.phases[down].strategies[game.player]
    nodes = {_node(line, down): mix for line, mix in _cards(game, down)}
    for bet in game.rounds[down].bets:
        if bet.player == game.player:
            by_line = strategy.average(bet.choice).swapaxes(0, 1)
            for line, shares in zip(bet.lines, by_line, strict=True):
                number, mix = _node(line, down), dict(zip(bet.actions, shares, strict=True))
                if (passing := mix.pop(NO_CALL, None)) is not None:
                    mix |= {card: passing * share for card, share in nodes[number].items()}
                nodes[number] = mix
    return nodes


def _cards(game: Game, down: int) -> Iterator[tuple[Line, Mix]]:
    lines, strategy = game.rounds[down].playing, game.phases[down].strategies[game.player]
    if down == game.player:
        actions = REPLY_ACTIONS if down else LEAD_ACTIONS
        by_line = strategy.average(game.cards[down]).swapaxes(0, 1)
        for line, shares in zip(lines, by_line, strict=True):
            yield line, dict(zip(actions, shares, strict=True))
    elif down == 2 and game.player == game.last_leader:
        for line in lines:
            yield line, {0: np.ones_like(strategy.reach[0])}


def _last_calls(game: Game) -> Iterator[tuple[int, Mix]]:
    leader, follower = game.last_leader, 1 - game.last_leader
    strategies = game.phases[-1].strategies
    for number, (line, call) in enumerate(game.last_calls.items()):
        replies = strategies[follower].total[line.last[follower]]
        if game.player == leader:
            accepts = call.accepts(replies, strategies[leader].average(game.defences)[0, number])
            yield _node(line.saying(follower, RAISE, 2), 3), {ACCEPT: accepts, FOLD: 1 - accepts}
        else:
            bluffs = call.bluffs(replies)
            yield _node(line, 3), {0: 1 - bluffs, RAISE: bluffs}


def _node(line: Line, down: int) -> int:
    return int(node(line.bet.step, line.bet.pending, line.said[0], line.said[1], down))
