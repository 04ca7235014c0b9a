"""Opening a large group on a cold server, and a tournament with every table playing at once."""

import asyncio
import time
from random import Random
from statistics import median

from msgspec.structs import astuple

from tests.benchmarks.load import cpu_seconds, percentile, serving
from tests.groups.club import Club, grow
from tests.support.bots import change, leave, next_move
from tests.support.members import Member, gather_group, let_wiped_phones_in, start_tournament
from truco.groups.limits import MAX_MATCHES, MAX_MEMBERS

PAIRS = 32
CLOCK_SPEED = 10


def measure(quick):
    figures = {}
    for prefix, members, matches in (("group", 64, 5000), ("full_group", MAX_MEMBERS, MAX_MATCHES)):
        runs = asyncio.run(open_cold(members, matches, 3 if quick else 7))
        figures |= {f"{prefix}_{key}": median(run[key] for run in runs) for key in runs[0]}
    with serving() as server:
        figures["group_rejoin_s"] = asyncio.run(rejoin(server))
    with serving(CLOCK_SPEED) as server:
        return figures | asyncio.run(tournament(server, 20 if quick else 60))


def keeper_of(club, server):
    """The founder's browser, with all of the group's pages."""
    member, pages = Member(server, club.id), club.registry.binder.lacking(club.ledger, {})
    member.token, member.pages = club.token, {str(n): astuple(p) for n, p in pages.items()}
    return member


async def open_cold(members, matches, times):
    """From the hello to the group's page, and to its ranking. All matches are of one season."""
    club = Club(1)
    grow(club.ledger, Random(members), members, matches)
    runs = []
    for _ in range(times):
        with serving() as server:
            member = keeper_of(club, server)
            cpu, started = cpu_seconds(server), time.perf_counter()
            await member.open()
            run = {"open_ms": 1000 * (time.perf_counter() - started)}
            run["open_cpu_ms"] = 1000 * (cpu_seconds(server) - cpu)
            assert 'id="invite"' in member.screen
            await member.look("ranking")
            await member.until(lambda member=member: 'id="ranking"' in member.screen)
            run["ranking_ms"] = 1000 * (time.perf_counter() - started)
            run["ranking_cpu_ms"] = 1000 * (cpu_seconds(server) - cpu)
            runs.append(run | {"stored_kb": club.room.stored() / 1000})
            await member.leave()
    return runs


async def rejoin(server):
    """Twelve empty phones, one after another, until each has all 5,000 matches again."""
    club = Club(1)
    grow(club.ledger, Random(12), 12, 5000)
    host = await keeper_of(club, server).open()
    started = time.perf_counter()
    phones = await let_wiped_phones_in(host, 12)
    seconds = time.perf_counter() - started
    await leave([host, *phones])
    return seconds


async def tournament(server, seconds):
    """All play all, so that no table stands idle. 64 phones play, 64 more follow the standings,
    and all of them and two TVs are behind one address."""
    members = await gather_group(server, 2 * PAIRS)
    await start_tournament(members[0], format="league")
    fans = [await Member(server, members[0].group).join(f"Torcida {n}") for n in range(2 * PAIRS)]
    tvs = [await Member(server, members[0].group).open(tv=True) for _ in range(2)]
    for fan in fans:
        await fan.look("cup")
    delays, rng = [], Random(1)

    async def attend(member):
        while True:
            # The next opponents may still have most of a match to play.
            await member.until(lambda: member.state.get("follow"), 3600)
            bot = await member.follow()
            seated.setdefault(bot.table["id"], []).append(bot)
            if len(bots := seated[bot.table["id"]]) == 4:
                await play_match(bots)
            await member.until(lambda: member.state.get("over"), 3600)
            await leave([bot, member])
            await member.open(at="cup")

    async def play_match(bots):
        """A table's first match starts at a random depth, so that they end at different times."""
        hurried = rng.randrange(80) if len(seated) <= PAIRS // 2 else 0
        while not any('id="result"' in bot.screen for bot in bots):
            hurried -= 1
            await asyncio.sleep(0 if hurried > 0 else rng.uniform(0.5, 1.5))
            bot, command = await next_move(bots, rng)
            delays.append(1000 * await change(bots, bot, **command))

    seated = {}
    attending = [asyncio.create_task(attend(member)) for member in members]
    await asyncio.sleep(10)
    skipped, cpu = len(delays), cpu_seconds(server)
    done, _ = await asyncio.wait(attending, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    timed, cpu = delays[skipped:], cpu_seconds(server) - cpu
    for task in done:
        task.result()
    for task in attending:
        task.cancel()
    await leave([*members, *fans, *tvs, *(bot for bots in seated.values() for bot in bots)])
    return {
        "tournament_p99_ms": percentile(timed, 0.99),
        "tournament_moves": len(timed),
        "tournament_tables": len(seated),
        "tournament_cpu_ms_per_move": 1000 * cpu / len(timed),
    }
