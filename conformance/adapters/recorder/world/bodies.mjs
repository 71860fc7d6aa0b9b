// Bodies. One that the game has moved by hand, or whose numbers it has tuned, starts a new case from where it is.
// So does one that lands, jumps or meets a wall: a shrunk case keeps the moves before its wrong one, and such a move has none.

import { refuse } from "../recording.mjs";
import { argumentsAs, box, holdFixed, isSame, ladder, number, numbersOf, orNull, requireKnown, requireOwnMethods } from "../values.mjs";
import { Script } from "./scripts.mjs";
import { BoundsSource, ListSource, areaOf } from "./sources.mjs";
import { listenTo } from "./spaces.mjs";

/**
 * @import { Observer, Recording } from "../recording.mjs"
 * @import { Call } from "./scripts.mjs"
 * @import { Area, Source } from "./sources.mjs"
 */

const MOST_MOVES = 20;

const OPTIONS =
  "walkUnder? runSpan? sprintFrom? sprintSpan? grabY? grabX? grabBelow? grabTop? grabBottom? leap? leapKick? letGoX? letGoY? " +
  "dropY? dropFoot? dropTime? hop? hopGravity? stepMin? stepMax? follow?";
const platformOptions = numbersOf("Platform", OPTIONS);
const platformNumbers = numbersOf("Platform", "w h speed walk accel airAccel friction jump gravity maxFall coyote climb sprint?");
const topdownOptions = numbersOf("topdown", "bisect? round? reach?");
const stick = numbersOf("the controls", "ax ay scale? busy?");
const place = numbersOf("a body", "x y");
const runnerNumbers = numbersOf("a body", "x y vx vy face coyote drop walked");

/** @param {any} body */
const runner = (body) => ({ ...runnerNumbers(body), ground: Boolean(body.ground), ladder: body.ladder ? ladder(body.ladder) : null });

/** @type {WeakMap<object, {script: Script, left: object, manner: unknown}>} Each body's latest case, and the `given` that would go on from it. */
const latest = new WeakMap();

/**
 * @param {Recording} recording
 * @param {object} owner
 * @param {Source[]} sources
 * @param {{body: object, numbers?: object, options?: object}} before
 * @param {object} after The body.
 * @param {Call & {manner?: unknown}} call Moves of one manner may share a case.
 */
function addMove(recording, owner, sources, before, after, call) {
  const last = latest.get(owner);
  const goesOn = last?.script.takes(sources, MOST_MOVES) && isSame([last.left, last.manner], [before, call.manner]);
  const script = last && goesOn ? last.script : new Script(recording, "move", sources, before);
  latest.delete(owner);
  script.add(call, !isSame(before.body, after));
  latest.set(owner, { script, left: { ...before, body: after }, manner: call.manner });
}

/**
 * All the places that a step can have tested (spec/move.md, "Platform").
 * @type {(sources: Source[], given: any, after: any, controls: any, dt: number) => Area[]}
 */
function areasOfStep(sources, { body, numbers, options = {} }, after, controls, dt) {
  /** @param {number[]} values */
  const sum = (...values) => values.reduce((total, value) => total + Math.abs(value), 0);
  const { stepMax = 7, follow = 7, dropFoot = 4, grabBelow = 3, leap = 1, leapKick = 60, hopGravity = 1 } = options;
  const { w, h, accel, airAccel, jump, gravity, climb } = numbers;
  const lists = sources.filter((source) => source instanceof ListSource);
  const reach = Math.max(0, ...lists.filter(({ kind }) => kind === "ladders").map((list) => list.reach ?? 6));
  const across = sum(w / 2, reach, dropFoot, sum(body.vx, sum(accel, airAccel) * dt, leapKick * body.face) * dt);
  const speed = sum(body.vy, jump * Math.max(1, leap), climb * controls.ay, gravity * dt * sum(1, hopGravity));
  const down = sum(stepMax, follow, grabBelow, speed * dt);
  const [top, bottom] = [Math.min(body.y, after.y) - h, Math.max(body.y, after.y)];
  const swept = areaOf(body.x, top, after.x, bottom, across, down);

  // A body that starts in a solid is tried beside it, however wide that is.
  const tiles = sources.map((source) => /** @type {any} */ (source).settings?.size ?? 0);
  const beside = lists.filter(({ kind }) => kind === "boxes").flatMap((list) => list.near([swept], 0) ?? []);
  const edges = beside.flatMap(({ x0, x1 }) => [x0, x1]);
  for (const { bounds } of sources.filter((source) => source instanceof BoundsSource)) {
    if (swept.x0 < bounds[0]) edges.push(bounds[0], bounds[0] - 100);
    if (swept.x1 > bounds[1]) edges.push(bounds[1], bounds[1] + 100);
  }
  const widened = areaOf(swept.x0, swept.y0, swept.x1, swept.y1, Math.max(0, ...tiles) + w, 0);
  return [widened, ...edges.map((x) => areaOf(x, swept.y0, x, swept.y1, w + 1, 0))];
}

/** @type {(recording: Recording, Platform: any) => any} */
export function wrapPlatform(recording, Platform) {
  /** @type {WeakMap<object, () => {numbers: any, options?: object}>} */
  const settings = new WeakMap();
  /** @param {object} platform */
  const settingsOf = (platform) => (settings.get(platform) ?? refuse("a Platform that was refused when it was made"))();

  /** @param {any[]} args */
  const made = ([numbers, given]) => {
    requireKnown(given, OPTIONS);
    const options = given ? platformOptions(given) : undefined;
    return (/** @type {any} */ platform) => {
      const requireFixed = holdFixed("a Platform", () => [platform.numbers, JSON.stringify([given, platform.options])]);
      settings.set(platform, () => {
        requireFixed();
        requireOwnMethods("a Platform", platform, Watched, ["hits"]);
        return { numbers: platformNumbers(numbers), options };
      });
    };
  };

  /** @type {Observer} */
  const step = (platform, [space, body, held, seconds]) => {
    const before = { body: runner(body), ...settingsOf(platform) };
    const controls = { ...stick(held), jump: Boolean(held.jump), jumpHit: Boolean(held.jumpHit) };
    const dt = number(seconds, "dt");
    const { sources } = listenTo(space);
    return (outcome) => {
      const after = runner(body);
      const want = { ...after, climbing: Boolean(outcome?.climbing), grabbed: Boolean(outcome?.grabbed) };
      const areas = areasOfStep(sources, before, after, controls, dt);
      const { vx, vy, y, ground, climbing, grabbed } = want;
      const manner = [controls.jumpHit, controls.jump, ground, climbing, grabbed, vx === 0, Math.sign(vy), ground && y !== before.body.y];
      addMove(recording, body, sources, before, after, { op: "step", args: [controls, dt], want, areas, manner });
    };
  };

  /** @type {Observer} */
  const hits = (platform, [space, ...point]) => {
    const [x, y] = argumentsAs(number, point, "x y");
    const before = { body: { x: 0, y: 0 }, ...settingsOf(platform) };
    const { sources } = listenTo(space);
    const areas = [areaOf(x, y - before.numbers.h, x, y, before.numbers.w / 2, 0)];
    return (hit) => addMove(recording, platform, sources, before, before.body, { op: "hits", args: [x, y], want: orNull(box)(hit), areas });
  };

  /** @type {any} */
  const Watched = recording.watchedClass("Platform", Platform, made, { step, hits }, { module: "move" });
  return Watched;
}

/** @type {(recording: Recording, topdown: Function) => Function} */
export function wrapTopdown(recording, topdown) {
  /** @type {Observer} */
  const observe = (_, [space, body, ...rest]) => {
    const [dx, dy, r] = argumentsAs(number, rest, "dx dy r");
    const given = rest[3];
    requireKnown(given, "bisect round turns reach");
    const options = given && { ...topdownOptions(given), turns: given.turns && Array.from(given.turns, (turn) => number(turn, "a turn")) };
    const before = place(body);
    const { sources } = listenTo(space);
    const farthest = Math.abs(r) + Math.hypot(dx, dy) * Math.max(1, Math.abs(options?.reach ?? 1));
    const areas = [areaOf(before.x, before.y, before.x, before.y, farthest)];
    return () => {
      const want = place(body);
      const manner = want.x === before.x + dx && want.y === before.y + dy;
      addMove(recording, body, sources, { body: before }, want, { op: "topdown", args: [dx, dy, r, options], want, areas, manner });
    };
  };
  return recording.watched("topdown", topdown, observe, { module: "move" });
}
