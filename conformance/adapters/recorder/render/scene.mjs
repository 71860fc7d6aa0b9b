// One frame on its way to being a golden scene. It starts from nothing, so it is given all that earlier frames left.

import { fileName } from "../files.mjs";
import { Case, refuse } from "../recording.mjs";
import { isSame, number, whole } from "../values.mjs";
import { areAlike, pixelsOf } from "./pictures.mjs";

/**
 * @import { Recording } from "../recording.mjs"
 * @import { Ground, Pixels } from "./pictures.mjs"
 */

const PLANES = ["ground", "ground glow", "ground lift"];

export class Scene {
  /** @type {{op: string, args: unknown[], want?: Pixels}[]} */
  #steps = [{ op: "frameBegin", args: [] }];
  /** @type {{name: string, pixels: Pixels, mark?: string}[]} */
  #pictures = [];
  /** What the steps so far leave the renderer with. */
  #told = { camera: [0, 0], feet: -2, ground: /** @type {Ground | undefined} */ (undefined), version: 0 };
  /** @type {Map<string, object>} The game's context for each of the wire's. */
  contexts = new Map();
  /** @type {Set<object>} The gradients that were set, and those of them that a fill may have used. */
  gradientsSet = new Set();
  gradientsUsed = new Set();
  /** @type {"plain" | "smooth" | undefined} */
  light;
  usesLightMap = false;

  /** @param {string} label */
  constructor(label) {
    this.label = label;
  }

  /** @type {(op: string, args?: unknown[], want?: Pixels) => void} */
  add(op, args = [], want) {
    this.#steps.push({ op, args, want });
  }

  /**
   * Each state of a canvas is a picture of its own.
   * @type {(pixels: Pixels, mark?: string) => string}
   */
  nameOf(pixels, mark) {
    const known = this.#pictures.find((each) => each.mark === mark && (each.pixels === pixels || (mark && areAlike(each.pixels, pixels))));
    if (known && !PLANES.includes(known.name)) return known.name;
    const name = `picture ${this.#pictures.length + 1}`;
    this.#pictures.push({ name, pixels, mark });
    return name;
  }

  /**
   * Before a step that draws: adds what the game changed by assigning, and the ground.
   * @type {(gpu: any, ground: Ground | undefined) => void}
   */
  catchUp(gpu, ground) {
    const told = this.#told;
    const [camera, feet] = [[whole(gpu.ox ?? 0, "gpu.ox"), whole(gpu.oy ?? 0, "gpu.oy")], number(gpu.feet ?? -2, "gpu.feet")];
    if (!isSame(camera, told.camera)) this.add("camera", camera);
    if (feet !== told.feet) this.add("feet", [feet]);
    if (ground && (ground !== told.ground || ground.version !== told.version)) {
      if (told.ground && told.ground !== ground) refuse("a frame that starts the ground again after it has drawn");
      ground.planes.forEach((plane, index) => {
        const pixels = pixelsOf(ground.w, ground.h, plane);
        if (told.ground) this.add("paint", [PLANES[index], pixels]);
        else this.#pictures.push({ name: PLANES[index], pixels });
      });
      this.add(told.ground ? "groundDirty" : "groundStart", told.ground ? [0, 0, ground.w, ground.h] : PLANES);
      this.add("groundSync");
    }
    this.#told = { camera, feet, ground, version: ground?.version ?? 0 };
  }

  /** @type {(ground: Ground | undefined, canvas: unknown) => string | undefined} */
  static planeNamed(ground, canvas) {
    return PLANES[ground?.canvases.indexOf(canvas) ?? -1];
  }

  /** @type {(recording: Recording, given: object) => void} */
  keep(recording, given) {
    const taken = new Set(recording.cases.map(({ label }) => label && fileName(label).toLowerCase()));
    let label = this.label;
    for (let count = 2; taken.has(fileName(label).toLowerCase()); count++) label = `${count}-${this.label}`;
    let bytes = 0;
    let goldens = 0;
    /** @type {(pixels: Pixels, isGolden: boolean) => object} */
    const file = (pixels, isGolden) => {
      let picture = recording.pictures.find((each) => !isGolden && !each.isGolden && areAlike(each, pixels));
      if (!picture) {
        const path = isGolden
          ? `want/${fileName(label)}${goldens++ > 0 ? `.${goldens}` : ""}.png`
          : `art/${recording.pictures.length + 1}.png`;
        recording.pictures.push((picture = { ...pixels, path, isGolden }));
        bytes += pixels.rgba.length / 8; // About what a PNG takes.
      }
      return { $png: picture.path };
    };
    /** @type {(value: unknown) => any} */
    const withFiles = (value) => JSON.parse(JSON.stringify(value, (_, part) => (part?.rgba ? file(part, false) : part)));
    /** @param {string} mark */
    const marked = (mark) => this.#pictures.filter((each) => each.mark === mark).map(({ name }) => name);
    const pictures = Object.fromEntries(this.#pictures.map(({ name, pixels }) => [name, pixels]));
    const kept = new Case(recording, "render", withFiles({ ...given, pictures, live: marked("live"), own: marked("own") }), label);
    for (const { op, args, want } of this.#steps) kept.add(op, withFiles(args), want && { want: file(want, true) });
    kept.grow(bytes);
  }
}
