"use strict";

/** Results, reviews and habits. Each match has keys of its own, so that two tabs lose none. */
const Profile = (() => {
  const version = 1;
  const REVIEWS_KEPT = 20;

  /** Counts a match once, unless it was abandoned and then finished. Returns whether it is saved. */
  function record(result) {
    const key = `result:${result.id}`;
    const known = Store.get(key)?.outcome;
    if (known && (known !== "abandoned" || result.outcome === known)) return true;
    return Store.set(key, { version, ...result });
  }

  function oldestReviews() {
    const ages = Store.keys("review:").map((key) => [Number(Store.get(key)?.at) || 0, key]);
    return ages.sort((a, b) => a[0] - b[0]).map(([, key]) => key);
  }

  function keepReview(id, { seat, records, at }) {
    const key = `review:${id}`;
    const known = Store.get(key);
    if (known?.records === records) return;
    Store.set(key, { version, id, at: at ?? known?.at ?? Date.now() / 1000, seat, records });
    oldestReviews().slice(0, -REVIEWS_KEPT).forEach(Store.remove);
  }

  function dropOldestReview() {
    const [oldest] = oldestReviews();
    if (oldest) Store.remove(oldest);
    return Boolean(oldest);
  }

  const habits = () => Store.get("habits")?.habits ?? null;
  const setHabits = (habits) => Store.set("habits", { version, habits });

  return { version, record, keepReview, dropOldestReview, habits, setHabits };
})();
