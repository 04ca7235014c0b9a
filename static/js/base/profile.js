"use strict";

/** Results, reviews and habits. Each match has keys of its own, so that two tabs lose none. */
const Profile = (() => {
  const version = 1;
  const REVIEWS_KEPT = 20;
  // These are backed up in cookies. Older results are stored packed, in a third of the room.
  const LATEST = 200;

  function packed({ at, variant, seats, level, outcome, score, hints, calls }) {
    const { made = 0, accepted = 0, folded = 0 } = calls ?? {};
    return [at, variant, seats, level, outcome, score?.[0], score?.[1], hints ? 1 : 0, made, accepted, folded];
  }

  function unpacked(id, [at, variant, seats, level, outcome, us, them, hints, made, accepted, folded]) {
    const calls = { made, accepted, folded };
    return { id, at, variant, seats, level, outcome, score: [us, them], hints: Boolean(hints), calls };
  }

  function result(key) {
    const stored = Store.get(key);
    return Array.isArray(stored) ? unpacked(key.slice("result:".length), stored) : stored;
  }

  /** The latest first. A damaged one may be any value. */
  const results = () => Store.keys("result:").map(result).sort(latestFirst);
  const latestFirst = (a, b) => (Number(b?.at) || 0) - (Number(a?.at) || 0);

  /** Counts a match once, unless it was abandoned and then finished. Returns whether it is saved. */
  function save(fresh, value) {
    const key = `result:${fresh.id}`;
    const known = result(key)?.outcome;
    if (known && (known !== "abandoned" || fresh.outcome === known)) return Store.isSaved(key);
    return Store.set(key, value);
  }

  /** A table's word stands: it may learn that a match played out from an old copy had already ended. */
  function record(fresh) {
    const key = `result:${fresh.id}`;
    const corrects = fresh.outcome !== "abandoned" && String(result(key)?.score) !== String(fresh.score);
    return corrects ? Store.set(key, { version, ...fresh }) : save(fresh, { version, ...fresh });
  }

  /** Returns the latest results, and packs the others. Those already packed are not the latest. */
  function tidy() {
    const reviewed = new Set(Store.keys("review:"));
    const plain = Store.keys("result:").map(Store.get).filter((each) => typeof each?.id === "string");
    return plain.sort(latestFirst).filter((each, place) => {
      // A match that still has its review is recent, whatever date a wrong clock gave it.
      if (place < LATEST || reviewed.has(`review:${each.id}`)) return true;
      const key = `result:${each.id}`;
      // Another tab may have finished an abandoned match since it was read.
      if (Store.get(key)?.outcome === each.outcome) Store.set(key, packed(each));
      return false;
    });
  }

  /** Pairs of a time and a key. */
  function oldestReviews() {
    const ages = Store.keys("review:").map((key) => [Number(Store.get(key)?.at) || 0, key]);
    return ages.sort((a, b) => a[0] - b[0]);
  }

  /** A review with no `at` has just been played, so it is the latest even if the clock went back. */
  function keepReview(id, { seat, records, at }) {
    const key = `review:${id}`;
    const known = Store.get(key);
    if (known?.records === records) return;
    at ??= known?.at ?? Math.max(Date.now() / 1000, ...oldestReviews().map(([time]) => time + 0.001));
    Store.set(key, { version, id, at, seat, records });
    for (const [, oldKey] of oldestReviews().slice(0, -REVIEWS_KEPT)) Store.remove(oldKey);
  }

  const habits = () => Store.get("habits")?.habits ?? null;
  const setHabits = (habits) => Store.set("habits", { version, habits });

  /** Adds what this browser lacks, so merging again changes nothing. Returns whether all of it fit. */
  function merge({ results = [], reviews = [], habits: theirs, settings }) {
    const add = (each, place) => save(each, place < LATEST ? { version, ...each } : packed(each));
    const unsaved = results.sort(latestFirst).find((each, place) => !add(each, place));
    if ((theirs?.hands ?? 0) > (habits()?.hands ?? 0)) setHabits(theirs);
    Settings.update({ ...settings, ...Settings.all() });
    for (const review of reviews) {
      if (!Store.get(`review:${review.id}`)) keepReview(review.id, review);
    }
    if (unsaved) Store.remove(`result:${unsaved.id}`);
    return !unsaved;
  }

  return { version, LATEST, packed, unpacked, results, record, tidy, oldestReviews, keepReview, habits, setHabits, merge };
})();
