// The cases so far, and the border between the game and the recorder: nothing that goes wrong here reaches the game.

/** What the game did has no true form in a case. The message says what, to follow the name of the call. */
export class Unrecordable extends Error {}

/** @type {(what: string) => never} */
export function refuse(what) {
  throw new Unrecordable(what);
}

/** A case that is being written. Its `given` may grow until the files are made. */
export class Case {
  /** @type {string[]} Each as JSON, since the game goes on to change what it was made of. */
  steps = [];
  /** @type {Map<number, unknown>} A `find`'s very answer, by its step, where the step itself has a judge. */
  exactWants = new Map();
  isChecked = false;

  /**
   * @param {Recording} recording
   * @param {string} module
   * @param {any} given
   * @param {string} [label]
   */
  constructor(recording, module, given, label) {
    this.recording = recording;
    this.module = module;
    this.given = given;
    this.label = label;
    recording.cases.push(this);
    this.grow(JSON.stringify(given).length);
  }

  /** @type {(op: string, args: unknown[], check?: {want: unknown} | {judge: unknown}) => void} */
  add(op, args, check) {
    const stated = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
    const step = JSON.stringify({ op, args: stated, ...check });
    this.steps.push(step);
    this.isChecked ||= check !== undefined;
    this.grow(step.length);
  }

  /** @param {number} bytes */
  grow(bytes) {
    this.recording.bytes[this.module] = (this.recording.bytes[this.module] ?? 0) + bytes;
  }
}

/**
 * Runs before a call, and may put stand-ins among its arguments. What it returns is given the call's result.
 * @typedef {(self: any, args: any[]) => ((result: any) => void) | void} Observer
 *
 * @typedef {object} Watch
 * @property {string} module Whose size limit the call counts against.
 * @property {(name: string) => boolean} [isHeardInside] Whether it is observed inside a call on another object too.
 * @property {(self: any, name: string) => void} [called] Told of every call, observed or not. It must not throw.
 * @property {(self: any, name: string) => void} [missed] Told of each call that threw or was refused.
 */

export class Recording {
  /** @type {Case[]} */
  cases = [];
  /** @type {Record<string, number>} */
  bytes = {};
  /** @type {Map<string, number>} */
  refusals = new Map();
  /** @type {import("./render/pictures.mjs").Picture[]} */
  pictures = [];
  isStopped = false;
  /** @type {unknown[]} The objects whose calls are under way. */
  #entered = [];

  /**
   * @param {string} name
   * @param {number} maxBytes
   * @param {(what: string) => void} onRefusal
   */
  constructor(name, maxBytes, onRefusal) {
    this.name = name;
    this.maxBytes = maxBytes;
    this.onRefusal = onRefusal;
  }

  /** @param {string} module */
  isFull(module) {
    return this.bytes[module] > this.maxBytes;
  }

  /** @param {string} what */
  noteRefusal(what) {
    const count = this.refusals.get(what) ?? 0;
    this.refusals.set(what, count + 1);
    if (count === 0) this.onRefusal(what);
  }

  /**
   * Runs the recorder's own code. What it calls in the engine is not observed.
   * @type {<Result>(title: string, self: unknown, work: () => Result, missed?: () => void) => Result | undefined}
   */
  attempt(title, self, work, missed) {
    this.#entered.push(self);
    try {
      return work();
    } catch (error) {
      missed?.();
      this.noteRefusal(`${title}: ${error instanceof Unrecordable ? error.message : `values that cannot be read (${error})`}`);
      return undefined;
    } finally {
      this.#entered.pop();
    }
  }

  /**
   * The function, observed.
   * @type {(title: string, original: Function, observe: Observer, watch: Watch) => (...args: any[]) => any}
   */
  watched(title, original, observe, { module, isHeardInside, called, missed }) {
    const recording = this;
    const entered = this.#entered;
    const name = title.slice(title.lastIndexOf(".") + 1);
    const isHeard = isHeardInside?.(name) ?? false;
    /** @this {any} @param {any[]} args */
    function wrapper(...args) {
      called?.(this, name);
      if (recording.isStopped || (entered.length > 0 && (!isHeard || entered.includes(this)))) return original.apply(this, args);
      const miss = () => missed?.(this, name);
      const begin = () => {
        if (recording.isFull(module)) refuse(`calls past maxBytes, which is ${recording.maxBytes} for a module`);
        return observe(this, args);
      };
      const finish = recording.attempt(title, this, begin, miss);
      let result;
      entered.push(this);
      try {
        result = original.apply(this, args);
      } catch (error) {
        if (finish) recording.attempt(title, this, () => refuse("a call that threw"), miss);
        throw error;
      } finally {
        entered.pop();
      }
      if (finish) recording.attempt(title, this, () => finish(result), miss);
      return result;
    }
    return Object.defineProperties(wrapper, { name: { value: original.name }, length: { value: original.length } });
  }

  /**
   * A subclass whose constructor and named methods are observed. `made` answers what to do with the new object.
   * @type {(title: string, Original: any, made: (args: any[]) => (self: any) => void, methods: Record<string, Observer>, watch: Watch) => any}
   */
  watchedClass(title, Original, made, methods, watch) {
    const recording = this;
    class Watched extends Original {
      /** @param {any[]} args */
      constructor(...args) {
        const finish = recording.isStopped ? undefined : recording.attempt(`new ${title}`, undefined, () => made(args));
        recording.#entered.push(undefined);
        try {
          super(...args);
        } finally {
          recording.#entered.pop();
        }
        if (finish) recording.attempt(`new ${title}`, this, () => finish(this));
      }
    }
    for (const [name, observe] of Object.entries(methods)) {
      const original = Original.prototype[name];
      if (typeof original === "function")
        replaceMethod(Watched.prototype, name, this.watched(`${title}.${name}`, original, observe, watch));
    }
    return Object.defineProperty(Watched, "name", { value: Original.name });
  }
}

/** @type {(owner: object, name: string, method: Function) => void} */
export const replaceMethod = (owner, name, method) =>
  void Object.defineProperty(owner, name, { value: method, writable: true, configurable: true });

/**
 * The game's object as it is at each moment, but for some members.
 * @type {(object: any, members: Record<string, unknown>) => any}
 */
export function withMembers(object, members) {
  /** @param {string | symbol} key */
  const read = (key) => (typeof key === "string" && Object.hasOwn(members, key) ? members[key] : object[key]);
  // The object is not the target, since a frozen one's members could not be replaced.
  return new Proxy(
    {},
    {
      get: (_, key) => read(key),
      set: (_, key, value) => Reflect.set(typeof key === "string" && Object.hasOwn(members, key) ? members : object, key, value),
      has: (_, key) => key in object,
      ownKeys: () => Reflect.ownKeys(object),
      getOwnPropertyDescriptor(_, key) {
        const own = Reflect.getOwnPropertyDescriptor(object, key);
        return own && { value: read(key), enumerable: own.enumerable, writable: true, configurable: true };
      },
    },
  );
}

/**
 * The game's function, with each call and its answer shown to `listen`, which must not throw.
 * @type {(original: Function, listen: (args: any[], answer: any) => void) => (...args: any[]) => any}
 */
export const overheard = (original, listen) =>
  /** @this {unknown} */
  function (...args) {
    const answer = original.apply(this, args);
    listen(args, answer);
    return answer;
  };
