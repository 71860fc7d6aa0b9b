// A port of the four world modules, written from spec/ alone. It knows nothing of the wire.

import { AStar } from "./astar.mjs";
import { distances } from "./distances.mjs";
import { Grid } from "./grid.mjs";
import { Platform } from "./platform.mjs";
import { Routes } from "./routes.mjs";
import { Space } from "./space.mjs";
import { Tiles } from "./tiles.mjs";
import { topdown } from "./topdown.mjs";

export const name = "JavaScript port";
export const version = "1.0";

export const grid = { Grid };
export const collide = { Space, Tiles };
export const move = { Platform, topdown };
export const path = { distances, AStar, Routes };
