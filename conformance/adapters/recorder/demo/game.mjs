// A runner in a street, and a wisp that follows it through the cave below. It knows nothing of the recorder.

const [W, H, TILE, STREET] = [40, 12, 8, 96];
const IN_MEMORY = { willReadFrequently: true };
const DT = 1 / 60;
const START = { x: 20, y: 88, vx: 0, vy: 0 };
const NUMBERS = { w: 6, h: 12, speed: 98, walk: 42, accel: 1000, airAccel: 640, friction: 1300 };
const JUMPING = { jump: 200, gravity: 720, maxFall: 400, coyote: 0.1, climb: 62 };

const SOLIDS = [
  { x0: 0, y0: 88, x1: 320, y1: 96 },
  { x0: 70, y0: 83, x1: 100, y1: 88 },
  { x0: 200, y0: 72, x1: 216, y1: 88 },
];
const WAYS = [
  { x0: 110, y0: 44, x1: 180, y1: 44 },
  { x0: 230, y0: 66, x1: 280, y1: 66 },
];
const LADDERS = [{ x: 130, y0: 44, y1: 88 }];

/** @type {(x: number, y: number) => number} */
const wallNoise = (x, y) => Math.sin(x * 0.9 + Math.cos(y * 0.7) * 2);

/** @type {(x: number, y: number) => boolean} */
const startsAsRock = (x, y) => y === 0 || y === H - 1 || (x % 7 === 4 && (y + x) % 9 > 2) || (x * 5 + y * y * 3) % 23 === 0;

/** @type {(x: number, y: number, fromX: number, fromY: number) => number} The wisp dislikes rising. */
const stepCost = (x, y, _fromX, fromY) => (y < fromY ? 1.5 : 1) + (x % 3) / 4;

/** @type {(Tycho: any) => any} */
function makeCave(Tycho) {
  /** @param {{x0: number, y0: number, cells: Uint8Array[]}} chunk */
  const make = ({ x0, y0, cells: [rock] }) => rock.forEach((_, at) => (rock[at] = Number(startsAsRock(x0 + (at % 8), y0 + (at >> 3)))));
  const grid = new Tycho.grid.Grid({ w: W, h: H, chunk: 8, layers: [{ name: "rock", edge: 1 }], make });
  grid.seal();
  const tiles = new Tycho.collide.Tiles(grid, 0, { size: TILE, solid: [0, 1], smooth: { noise: wallNoise, amp: 0.14 } });
  const space = new Tycho.collide.Space().tiles(tiles);
  return { grid, space, searcher: new Tycho.path.AStar(W, H), wisp: { x: 12, y: 44 }, walk: [], seesPrey: false };
}

/** @type {(Tycho: any, cave: any, preyX: number, frame: number) => void} */
function moveWisp(Tycho, cave, preyX, frame) {
  const { grid, space, searcher, wisp } = cave;
  if (frame % 30 === 0) {
    /** @type {(x: number, y: number) => boolean} */
    const walkable = (x, y) => grid.get(0, x, y) === 0;
    const [x, y, goal] = [wisp.x, wisp.y, preyX].map((px) => Math.floor(px / TILE));
    cave.walk = searcher.find(x, y, goal, H / 2, { walkable, cost: stepCost }) ?? [];
    cave.seesPrey = !space.ray(wisp.x, wisp.y, preyX, (H / 2) * TILE, 4);
  }
  if (cave.walk.length === 0) return;
  const [dx, dy] = [(cave.walk[0][0] + 0.5) * TILE - wisp.x, (cave.walk[0][1] + 0.5) * TILE - wisp.y];
  const distance = Math.hypot(dx, dy);
  if (distance < 3) cave.walk.shift();
  else Tycho.move.topdown(space, wisp, dx / distance, dy / distance, 3);
}

/** @type {(rows: string[], colors: Record<string, string>) => OffscreenCanvas} */
function sprite(rows, colors) {
  const canvas = new OffscreenCanvas(rows[0].length, rows.length);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", IN_MEMORY));
  rows.forEach((row, y) =>
    [...row].forEach((glyph, x) => Object.assign(context, { fillStyle: colors[glyph] ?? "transparent" }).fillRect(x, y, 1, 1)),
  );
  return canvas;
}

/** @type {(Tycho: any, canvas: HTMLCanvasElement) => (world: any) => void} */
function painter(Tycho, canvas) {
  const gpu = Tycho.gpu.Gpu.create(canvas);
  gpu.resize(canvas.width, canvas.height);
  const g = gpu.ctx(Tycho.gpu.F.COL);
  const hero = sprite([" hhhh ", " ffff ", " ffff ", "cccccc", "cccccc", "fccccf", "fccccf", ...Array(5).fill(" h  h ")], {
    h: "#402818",
    f: "#f0c090",
    c: "#d03838",
  });
  const rock = new OffscreenCanvas(W * TILE, H * TILE);
  /** @param {any} grid */
  const paintRock = (grid) => {
    const context = Object.assign(/** @type {OffscreenCanvasRenderingContext2D} */ (rock.getContext("2d", IN_MEMORY)), {
      fillStyle: "#483848",
    });
    context.clearRect(0, 0, rock.width, rock.height);
    for (let y = 0; y < H; y++) for (let x = 0; x < W; x++) if (grid.get(0, x, y)) context.fillRect(x * TILE, y * TILE, TILE, TILE);
    gpu.dirty(rock);
  };
  /** @type {(color: string, x0: number, y0: number, x1: number, y1: number) => void} */
  const fill = (color, x0, y0, x1, y1) => Object.assign(g, { fillStyle: color }).fillRect(Math.round(x0), Math.round(y0), x1 - x0, y1 - y0);
  return ({ frame, runner, gates, cave: { grid, wisp, seesPrey } }) => {
    if (grid.takeDirty().length > 0 || frame === 0) paintRock(grid);
    gpu.frameBegin([g]);
    fill("#5878a8", 0, 0, 320, STREET);
    for (const { x0, y0, x1, y1 } of SOLIDS) fill("#686058", x0, y0, x1, y1);
    for (const { x0, y0, x1 } of WAYS) fill("#c8a060", x0, y0, x1, y0 + 2);
    for (const { x, y0, y1 } of LADDERS) for (let y = y0; y < y1; y += 4) fill("#e8d8a0", x - 3, y, x + 3, y + 1);
    for (const { isOpen, block } of gates) fill(isOpen ? "#6888b8" : "#303040", block.x0, block.y0, block.x1, block.y1);
    g.drawImage(rock, 0, STREET);
    const [x, y] = [Math.round(wisp.x), STREET + Math.round(wisp.y)];
    fill(seesPrey ? "#ffe860" : "#70e8d0", x - 2, y - 2, x + 2, y + 2);
    g.drawImage(hero, Math.round(runner.x) - 3, Math.round(runner.y) - 12);
    gpu.plain();
    gpu.frameEnd();
  };
}

/**
 * Answers what plays one frame, given the keys that are held.
 * @type {(Tycho: any, canvas: HTMLCanvasElement) => (keys: Set<string>) => void}
 */
export function startGame(Tycho, canvas) {
  const runner = { ...START, face: 1, ground: true, coyote: 0, drop: 0, ladder: null, walked: 0 };
  const gates = [{ block: { x0: 290, y0: 40, x1: 296, y1: 88 }, isOpen: false }];
  /** @param {(typeof gates)[0]} gate */
  const blockOf = (gate) => (gate.isOpen ? null : gate.block);
  const street = new Tycho.collide.Space().boxes(SOLIDS).boxes(() => gates, blockOf);
  street.bounds(0, 320).ways(WAYS).ladders(LADDERS);
  const platform = new Tycho.move.Platform({ ...NUMBERS, ...JUMPING });
  const cave = makeCave(Tycho);
  const paint = painter(Tycho, canvas);
  let frame = 0;
  let wasJumping = false;
  return (keys) => {
    /** @type {(more: string, less: string) => number} */
    const axis = (more, less) => Number(keys.has(more)) - Number(keys.has(less));
    if (keys.has("KeyR")) Object.assign(runner, START, { ladder: null });
    if (keys.has("KeyX")) cave.grid.fill(0, Math.floor(runner.x / TILE), 3, Math.floor(runner.x / TILE) + 1, 8, 0);
    if (frame % 240 === 0 && Math.abs(runner.x - 293) > 10) gates[0].isOpen = !gates[0].isOpen;
    const jump = keys.has("Space");
    platform.step(
      street,
      runner,
      { ax: axis("ArrowRight", "ArrowLeft"), ay: axis("ArrowDown", "ArrowUp"), jump, jumpHit: jump && !wasJumping },
      DT,
    );
    wasJumping = jump;
    moveWisp(Tycho, cave, runner.x, frame);
    paint({ frame: frame++, runner, gates, cave });
  };
}
