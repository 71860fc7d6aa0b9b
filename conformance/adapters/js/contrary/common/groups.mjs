/** Disjoint sets of the numbers from 0. */
export class Groups {
  /** @param {number} count */
  constructor(count) {
    this.parents = Array.from({ length: count }, (_, member) => member);
  }

  /**
   * The one member that stands for a whole group.
   * @param {number} member
   */
  of(member) {
    const parents = this.parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  /** @type {(a: number, b: number) => boolean} Returns whether they were in two groups. */
  join(a, b) {
    const [first, second] = [this.of(a), this.of(b)];
    this.parents[first] = second;
    return first !== second;
  }
}
