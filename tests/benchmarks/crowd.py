"""Solo players who face Master: twenty beside tables and reviews, then as many as are held."""

import asyncio
import time
from itertools import pairwise
from random import Random

from engine.hand import waiting_on
from engine.rules import Rules
from tests.benchmarks.load import add_tables, address, keep_moving, percentile, serving
from tests.review.samples import play_match, records
from tests.serving.wire import fetch
from tests.support.bots import SEALER, leave, play, solo_table
from truco.serving.limits import SOCKETS
from truco.tables.live.pacing import pause

TABLES = SOLO_PLAYERS = 20
PACE = "fast"
LATE_SECONDS = 0.5
# About a hand, so that the games are spread over every moment of one.
ARRIVAL_SECONDS = 4


def measure(quick):
    with serving() as server:
        figures = asyncio.run(crowd(server, 10 if quick else 45))
    return figures | climb(*((150, 12) if quick else (50, 30)))


def climb(step, seconds):
    """Each step has a fresh server and new players, of whom Master has no habits yet.

    That is when it solves the most hands.
    """
    held, latest = 0, {}
    for count in range(step, SOCKETS.total + 1, step):
        with serving() as server:
            latest[count] = max(asyncio.run(solo_games(server, count, seconds)))
        if latest[count] > LATE_SECONDS:
            break
        held = count
    return {"master_games_held": held} | {f"latest_s_at_{n}": late for n, late in latest.items()}


async def solo_games(server, count, seconds):
    """How late each computer move was, once a first game has started the server's worker."""
    first = await solo_table(server, address(0), level="master", pace=PACE)
    await play(first, Random(0), 3)
    await leave(first)
    seen = []
    async with asyncio.TaskGroup() as group:
        games = [
            group.create_task(face_master(server, n, ARRIVAL_SECONDS * n / count, seen))
            for n in range(count)
        ]
        await asyncio.sleep(ARRIVAL_SECONDS + seconds)
        for task in games:
            task.cancel()
    return [late for snapshots in seen for late in lateness(snapshots)]


async def crowd(server, seconds):
    tables, seen, reviews = [], [], []
    await add_tables(server, tables, TABLES, depth=20)
    match = records(play_match(Rules(seats=4), Random(1))).encode()
    async with asyncio.TaskGroup() as group:
        others = [
            group.create_task(face_master(server, n, n / SOLO_PLAYERS, seen))
            for n in range(SOLO_PLAYERS)
        ]
        others.append(group.create_task(keep_reviewing(server, match, reviews)))
        delays = await keep_moving(tables, seconds)
        for task in others:
            task.cancel()
    await leave(bot for bots in tables for bot in bots)
    late = [seconds for snapshots in seen for seconds in lateness(snapshots)]
    return {
        "p99_ms_with_ai": percentile(delays, 0.99),
        "latest_computer_move_s": max(late),
        "computer_moves": len(late),
        "reviews_meanwhile": len(reviews),
    }


async def face_master(server, number, delay, seen):
    """Every other player has a Master as partner too. All answer at once."""

    def note(text, push):
        if "snapshot" in push:
            snapshots.append((time.perf_counter(), push["snapshot"]))

    await asyncio.sleep(delay)
    choices = {"level": "master", "seats": "24"[number % 2], "pace": PACE}
    (bot,) = await solo_table(server, address(TABLES + number), **choices)
    seen.append(snapshots := [(bot.heard_at, bot.snapshot)])
    bot.on_push = note
    try:
        await play([bot], Random(number), 10_000)
    finally:
        # A move that is still awaited counts as made now.
        snapshots.append((time.perf_counter(), None))
        bot.socket.transport.abort()


async def keep_reviewing(server, match, reviews):
    while True:
        headers = {"Content-Type": "application/octet-stream"}
        response = await asyncio.to_thread(fetch, server, "/review/analyse/", headers, match)
        assert '"progress":1' in response.text, response.text[-200:]
        reviews.append(response)


def lateness(snapshots):
    """By how much each computer move overran the pause that it is meant to take."""
    for (since, snapshot), (heard, _) in pairwise(snapshots):
        hand = SEALER.open(snapshot).table.match.hand
        if waiting_on(hand) and 0 not in waiting_on(hand):
            yield heard - since - pause(hand, PACE)
