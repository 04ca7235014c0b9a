import asyncio
import re
from random import Random

from engine.cards import deck
from engine.rules import Rules
from tests.review.samples import play_match, profile, records, varied_results
from tests.serving.wire import fetch
from tests.support.bots import Bot, friends_table, leave, play, solo_table, table_env
from tests.support.members import gather_group, post, start_tournament
from tests.support.server import TRUCO

NAMES = ["Zefinha", "Tião 🃏", "<b>Bia</b>"]
ADDRESS = "127.9.8.7"
UPLOAD = {"Content-Type": "application/octet-stream", "X-Forwarded-For": ADDRESS}
# A bug as bad for privacy as can be: on any shout, an exception that quotes the whole table.
BUGGY = """
from truco.tables import commands
from truco.tables.handlers import flow
def shout(room, person, command):
    raise KeyError(room.encoded)
flow.FOR_MEMBERS[commands.Shout] = shout
"""


async def night_of_play(server):
    """Returns the words that must stay private."""
    friends = await friends_table(server, ADDRESS, NAMES, level="easy")
    solo = await solo_table(server, ADDRESS, level="easy")
    code = friends[0].table["code"]
    watcher = await Bot(server, ADDRESS).enter("tv", code=code)
    lost = await Bot(server, ADDRESS).enter("guest", code="ZZZZZZ", snapshot="damaged")
    await asyncio.gather(play(friends, Random(1), 40), play(solo, Random(1), 15))
    await friends[0].socket.send('{"do": "Zefinha"')
    await friends[1].send(do="shout", phrase="nice")
    await friends[1].socket.wait_closed()
    await leave([*friends, *solo, watcher, lost])
    for path in (f"/t/{code}/", f"/t/{code}/nowhere", f"/join/?code={code}"):
        fetch(server, path, {"X-Forwarded-For": ADDRESS, "Host": "Zefinha!"})
    match = records(play_match(Rules(), Random(1))).encode()
    assert fetch(server, "/review/analyse/", UPLOAD, match).status == 200
    assert fetch(server, "/review/analyse/", UPLOAD, match[:99]).status != 200
    assert fetch(server, "/stats/report/", UPLOAD, profile(varied_results(999))).status == 200
    tokens = [bot.token for bot in friends + solo]
    return [*NAMES, ADDRESS, "127.0.0.1", code, *tokens, *await night_of_a_group(server)]


async def night_of_a_group(server):
    members = await gather_group(server, 6, lambda _: ADDRESS)
    first = members[0]
    await start_tournament(first)
    seated = [each for each in members if await each.look("cup") and each.state["follow"]]
    bots = [await each.follow() for each in seated]
    await play(bots, Random(1), 20)
    file = post(server, f"/g/{first.group}/export/", first.token).encode()
    post(server, "/g/import/", members[1].token, file)
    await first.socket.send('{"do": "enrol", "nickname": ["Amigo"]}')
    await leave([*members, *bots])
    return ["Amigo", "Quinta", first.group, first.token]


def test_after_a_night_there_is_one_file_and_nothing_personal_in_the_log(start_server):
    env = table_env(speed=1000) | {"TRUCO_SECRET_KEY": ""}
    server = start_server("--proxy", "127.0.0.1", env=env, command=(*TRUCO[:-1], BUGGY + TRUCO[-1]))
    untouched = server.files.stat().st_mtime_ns
    private = asyncio.run(night_of_play(server))
    server.process.terminate()
    assert server.process.wait(20) == 0

    assert [path.name for path in server.files.rglob("*")] == ["secret.key"]
    assert server.files.stat().st_mtime_ns == untouched
    assert server.log.count("ERROR") == server.log.count("\nKeyError") == 1
    assert not [word for word in private if word in server.log]
    assert not set(re.findall(r"\w+", server.log)) & set(deck(Rules()))
