"""Profiles as large as real ones get, and what Safari does to them."""

from random import Random

import msgspec

from engine.ai.habits.counts import TOTALS, BetCounts, CardCounts, Habits
from engine.ai.habits.stored import StoredHabits
from tests.review.samples import varied_results


def real_results(count):
    """With random ids, times, scores and calls, which compress as badly as real ones."""
    rng = Random(count)
    return [
        each
        | {
            "id": rng.randbytes(8).hex(),
            "at": each["at"] + rng.randrange(9000),
            "score": [points if points == 12 else rng.randrange(12) for points in each["score"]],
            "calls": {name: rng.randrange(9) for name in each["calls"]},
        }
        for each in varied_results(count)
    ]


def full_habits():
    """As JSON, with every count in use."""
    rng, blank = Random(0), Habits()

    def counts(names):
        return [round(rng.uniform(1, 400), 4) for _ in names]

    bets = tuple(BetCounts(*counts(BetCounts.__struct_fields__)) for _ in blank.bets)
    cards = tuple(CardCounts(*counts(CardCounts.__struct_fields__)) for _ in blank.cards)
    return msgspec.to_builtins(StoredHabits.of(Habits(bets, cards, *counts(TOTALS))))


def backed_up(page):
    """Waits until the cookies hold what the page has."""
    script = """async () => {
      const held = async (part) => (await fetch(`/backup/${location.port}/${part}`)).json();
      const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
      for (let tries = 0; tries < 200; tries++) {
        const parts = ["player", "habits", "results-0", "results-1", "results-2"];
        const [player, habits, ...results] = await Promise.all(parts.map(held));
        const ids = results.flatMap((columns) => columns?.[0] ?? []);
        if (
          player?.token && results.every(Boolean) && same(habits, Profile.habits()) &&
          ["quiet", "muted"].every((key) => player.settings[key] === Settings.all()[key]) &&
          Profile.results().slice(0, 200).every(({ id }) => ids.includes(id))
        ) return true;
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }"""
    assert page.evaluate(script)


def wipe(page, server):
    page.goto(f"{server.lan_url}/healthz")
    page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
