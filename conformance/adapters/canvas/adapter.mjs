// A real CanvasRenderingContext2D, in headless Chromium, as an implementation of `render`.

import { serveFromPage } from "../page/driver.mjs";

await serveFromPage({ entry: new URL("ops.mjs", import.meta.url), flags: ["--disable-gpu"] });
