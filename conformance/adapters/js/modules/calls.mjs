// The border between the adapter and the engine. Only what the engine itself throws is a refusal.

import { Unsupported, refusing } from "../reply.mjs";

/** @type {{error: unknown} | undefined} What one of the adapter's callbacks threw, inside a call into the engine. */
let callbackFailure;

/**
 * Marks a function that the engine will call, so that a throw from it ends the adapter, even if the engine catches it.
 * @template {any[]} Args
 * @template Result
 * @param {(...args: Args) => Result} body
 * @returns {(...args: Args) => Result}
 */
export function callback(body) {
  return (...args) => {
    try {
      return body(...args);
    } catch (error) {
      callbackFailure ??= { error };
      throw error;
    }
  };
}

/** @type {(owner: any, name: string, run: (member: Function) => unknown) => any} */
function enter(owner, name, run) {
  const member = owner?.[name];
  if (typeof member !== "function") throw new Unsupported(`the engine has no ${name}`);
  let result;
  try {
    result = refusing(() => run(member));
  } catch (refusal) {
    if (!callbackFailure) throw refusal;
  }
  if (callbackFailure) throw callbackFailure.error;
  return result;
}

/**
 * `owner.name(...args)`
 * @type {(owner: any, name: string, ...args: unknown[]) => any}
 */
export const call = (owner, name, ...args) => enter(owner, name, (member) => Reflect.apply(member, owner, args));

/**
 * `new owner.name(...args)`
 * @type {(owner: any, name: string, ...args: unknown[]) => any}
 */
export const construct = (owner, name, ...args) => enter(owner, name, (member) => Reflect.construct(member, args));
