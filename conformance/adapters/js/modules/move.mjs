// The ops of spec/move.md.

import { call, construct } from "./calls.mjs";
import { buildSpace } from "./collide.mjs";
import { asBox, asLadder, fields, withoutNulls } from "./values.mjs";

/** @type {(engine: any, given: any) => import("../wire.mjs").Session} */
export function openMove(engine, given) {
  const { space, edits } = buildSpace(engine, given.space);
  const { body } = given;
  const { numbers, options } = withoutNulls({ numbers: given.numbers, options: given.options });
  const platform = numbers && construct(engine.move, "Platform", numbers, options);
  return {
    step(controls, dt) {
      const outcome = call(platform, "step", space, body, withoutNulls(controls), dt);
      return {
        ...fields("x", "y", "vx", "vy", "face", "coyote", "drop", "walked")(body),
        ground: Boolean(body.ground),
        ladder: asLadder(body.ladder ?? null),
        climbing: Boolean(outcome?.climbing),
        grabbed: Boolean(outcome?.grabbed),
      };
    },
    hits: (x, y) => asBox(call(platform, "hits", space, x, y)),
    tune: (some) => void Object.assign(numbers, withoutNulls(some)),
    topdown(dx, dy, r, callOptions) {
      call(engine.move, "topdown", space, body, dx, dy, r, withoutNulls(callOptions));
      return { x: body.x, y: body.y };
    },
    ...edits,
  };
}
