import { Random } from "./random.mjs";

/** Which legal implementation this is. Each place that the spec leaves open has a name, and asks here what to do. */
export class Choices {
  /** @type {Map<string, number>} */
  #taken = new Map();

  /** @param {number} number The value of `--choices`. */
  constructor(number) {
    this.number = number;
  }

  /**
   * One of k options, always the same for one name. The numbers 0 to k − 1 take each option once, as do the next k, and so
   * on, so a few numbers in a row try them all.
   * @template const Option
   * @param {string} name
   * @param {readonly Option[]} options
   * @returns {Option}
   */
  of(name, options) {
    let index = this.#taken.get(name);
    if (index === undefined) {
      const round = Random.of("choice", name, Math.floor(this.number / options.length));
      index = round.shuffled(options.keys())[this.number % options.length];
      this.#taken.set(name, index);
    }
    return options[index];
  }

  /** @param {string} name */
  whether(name) {
    return this.of(name, [false, true]);
  }

  /**
   * A stream that only this implementation has.
   * @param {...(string | number)} keys
   */
  random(...keys) {
    return Random.of(this.number, ...keys);
  }

  /** @type {<Item>(name: string, items: readonly Item[], random: Random) => Item[]} A list whose order is open. */
  ordered(name, items, random) {
    const order = this.of(name, ["forwards", "backwards", "shuffled"]);
    if (order === "shuffled") return random.shuffled(items);
    return order === "forwards" ? [...items] : items.toReversed();
  }

  /** @type {(name: string, low: number, high: number, random: Random) => number} A whole number whose distribution is open. */
  within(name, low, high, random) {
    const atAnEnd = this.whether(name) && random.chance(0.5);
    return atAnEnd ? random.pick([low, high]) : random.between(low, high);
  }

  /**
   * One of the reference's limits, past which another implementation may go.
   * @param {number} most
   */
  limit(most) {
    return most * this.of("limits", [1, 2]);
  }
}
