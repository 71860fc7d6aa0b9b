import { listOf, oneOf } from "../common/refusal.mjs";
import { buildingOf } from "../floor/building.mjs";
import { Layout } from "../floor/layout.mjs";
import { plan } from "../floor/plan.mjs";
import { labelOf, pointOf } from "../floor/points.mjs";
import { Visitor } from "../floor/visitor.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Building } from "../floor/building.mjs" */
/** @import { Op, Ops } from "./index.mjs" */
/** @typedef {{given: Record<string, unknown>, choices: Choices, visitor: Visitor}} Subject */

/** @type {(given: any, choices: Choices) => Subject} */
export function open(given, choices) {
  const building = buildingOf(given, choices);
  const layout = new Layout(given.layout ?? plan(building, choices));
  const at = pointOf(given.at ?? [0, 0], layout.hallways);
  const unlocked = listOf(given.unlocked ?? [], "unlocked").map((name) => oneOf(name, "what is unlocked", ["tube", "hub"]));
  return { given, choices, visitor: new Visitor(layout, at, unlocked, choices.random("tube", building.seed, building.storey)) };
}

/** @type {(subject: Subject, seed: unknown, storey?: unknown) => Building} An argument stands in for the `given`'s value. */
function buildingFor({ given, choices }, seed, storey) {
  return buildingOf({ ...given, seed: seed ?? given.seed, storey: storey ?? given.storey }, choices);
}

/** @type {(act: (visitor: Visitor, argument: unknown) => void) => Op<Subject>} */
function reporting(act) {
  return ({ visitor }, argument) => {
    act(visitor, argument);
    return visitor.state();
  };
}

/** @type {Ops<Subject>} */
export const ops = {
  favours: (subject, seed) => buildingFor(subject, seed).favours,
  plan: (subject, storey, seed) => plan(buildingFor(subject, seed, storey), subject.choices),
  label: ({ visitor }, junction) => labelOf(visitor.layout.junction(junction).points),
  where: ({ visitor }) => visitor.state(),
  exits: ({ visitor }) => visitor.layout.exits(visitor.at),
  walk: reporting((visitor, exit) => visitor.walk(exit)),
  board: reporting((visitor, exit) => visitor.board(exit)),
  ride: ({ visitor }, bays) => visitor.ride(bays),
  stop: reporting((visitor) => visitor.stop()),
  speed: reporting((visitor, speed) => visitor.setSpeed(speed)),
  constrain: reporting((visitor, constraints) => visitor.constrain(constraints)),
  destinations: ({ visitor }) => visitor.layout.destinations(visitor.at),
  transport: reporting((visitor, junction) => visitor.transport(junction)),
};
