/**
 * A binary heap that gives back the item with the least key first.
 * @template Item
 */
export class Queue {
  /** @type {{key: number, item: Item}[]} */
  #heap = [];

  /** @type {(key: number, item: Item) => void} */
  push(key, item) {
    const heap = this.#heap;
    let hole = heap.length;
    while (hole > 0 && heap[(hole - 1) >> 1].key > key) {
      heap[hole] = heap[(hole - 1) >> 1];
      hole = (hole - 1) >> 1;
    }
    heap[hole] = { key, item };
  }

  /** Takes items until none is left, those pushed meanwhile included. */
  *drain() {
    const heap = this.#heap;
    while (heap.length > 0) {
      const least = heap[0];
      const last = heap[heap.length - 1];
      let hole = 0;
      for (let child = 1; child < heap.length; child = 2 * hole + 1) {
        if (child + 1 < heap.length && heap[child + 1].key < heap[child].key) child++;
        if (heap[child].key >= last.key) break;
        heap[hole] = heap[child];
        hole = child;
      }
      heap[hole] = last;
      heap.pop();
      yield least.item;
    }
  }
}
