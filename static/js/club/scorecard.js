"use strict";

/**
 * The match on the score counter. Each of `games` lists its hands as [side, points].
 * In a group, the match has `group`, `sides` and, in a tournament, `meeting` and `after`.
 */
const Scorecard = (() => {
  const GOAL = 12;
  const newId = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(6))));
  const usual = { version: 1, ladder: "1-3-6-9-12", best_of: 1, names: ["", ""] };

  /** What is stored may be anything at all. */
  function load() {
    const match = Store.get("counter");
    const isGame = (game) => Array.isArray(game) && game.every(Array.isArray);
    const sound = Array.isArray(match?.games) && match.games.length && match.games.every(isGame);
    return sound ? { ...usual, ...match } : { ...usual, id: newId(), games: [[]] };
  }

  const save = (match) => Store.set("counter", match);

  function score(hands) {
    const points = (side) => hands.reduce((sum, hand) => sum + (hand[0] === side ? Number(hand[1]) || 0 : 0), 0);
    return [0, 1].map((side) => Math.min(GOAL, points(side)));
  }

  /** What a TV or a group is told. */
  function summary({ games, best_of, ladder, names }) {
    return { games: games.map(score), best_of, hand: parseInt(ladder, 10), names };
  }

  /** Starts a match. Undo brings back the last one, and a group still gets it if it hasn't yet. */
  function begin(changes) {
    const { previous, ...last } = load();
    if (last.group && last.unsent) Store.set(`counted:${last.id}`, last);
    const counted = last.games.some((hands) => hands.length);
    save({ ...last, id: newId(), games: [[]], unsent: false, previous: counted ? last : previous, ...changes });
  }

  /** The command that tells a match's group how it stands. */
  function report(match) {
    const { id, sides, meeting, after } = match;
    return { do: "count", id, sides, meeting, after, scorecard: summary({ ...match, names: usual.names }) };
  }

  /** Matches of this group that ended while it was out of reach. */
  function unsent(group) {
    const current = load();
    const all = [...Store.keys("counted:").map(Store.get), current.unsent && current];
    return all.filter((match) => match?.group === group);
  }

  /** The group has this much of a match. */
  function delivered({ id, games }) {
    Store.remove(`counted:${id}`);
    const match = load();
    if (match.id === id && String(summary(match).games) === String(games)) save({ ...match, unsent: false });
  }

  /** A name that was erased in the group goes from here too. */
  function dropNames(group, erased) {
    const current = load();
    const named = [current, current.previous].filter((match) => match?.group === group && match.sides?.flat().some((person) => erased.includes(person)));
    for (const match of named) match.names = usual.names;
    if (named.length) save(current);
  }

  /** The score of the game in play, the games that each side has won, and what is over. */
  function standing({ games, best_of }) {
    const score = games[games.length - 1];
    const won = [0, 1].map((side) => games.filter((game) => game[side] === GOAL).length);
    return { score, won, gameOver: score.includes(GOAL), over: score.includes(GOAL) && Math.max(...won) > best_of / 2 };
  }

  const noGroup = { group: null, sides: null, meeting: "", after: 0 };
  return { GOAL, noGroup, newId, load, save, summary, standing, begin, report, unsent, delivered, dropNames };
})();
