"""A review and the stats page over HTTP, at their usual size and at ten times that."""

import http.client
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from engine.ai.levels.level import Level
from engine.rules import Rules
from tests.review.samples import play_match, profile, records, varied_results
from tests.support.hands import play
from tests.support.server import Server
from truco.review.matches import MAX_MATCH_HANDS

USUAL_RESULTS = 1_000


def measure(quick: bool) -> dict[str, float]:
    runs = 2 if quick else 10
    levels = Level.MEDIUM, Level.MEDIUM
    matches = [
        records(play_match(Rules(seats=4), Random(seed), levels)).encode() for seed in range(runs)
    ]
    # Only a hand that nobody scores can repeat, so a match of any length is made of those.
    tied = records([play("4c 5c 6c | 4d 5d 6d", "4c 4d 5c 5d 6c 6d")]).encode()
    usual, large = (profile(varied_results(USUAL_RESULTS * times)) for times in (1, 10))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:

        def review(body):
            return seconds(server, "/review/analyse/", body)

        def stats_ms(body):
            return 1000 * median(seconds(server, "/stats/report/", body) for _ in range(3 * runs))

        hands = MAX_MATCH_HANDS // (20 if quick else 10)
        return {
            "review_first_s": review(matches[0]),
            "review_s": median(map(review, matches)),
            "review_10x_ratio": review(tied * hands * 10) / review(tied * hands),
            "stats_ms": stats_ms(usual),
            "stats_10x_ms": stats_ms(large),
        }


def seconds(server, path, body):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    started = time.perf_counter()
    connection.request("POST", path, body)
    response = connection.getresponse()
    content = response.read()
    took = time.perf_counter() - started
    connection.close()
    if response.status != 200 or b'{"error"' in content:
        raise RuntimeError(f"{path} failed: {content[-200:]!r}")
    return took
