// Runs in the page. Hands each request to the reference's WebAssembly.

/** @param {string} url Of tycho-webgl.mjs. */
export async function start(url) {
  const wasm = await (await import(url)).default();

  /** @param {unknown} request */
  function answer(request) {
    const line = wasm.stringToNewUTF8(JSON.stringify(request));
    const reply = wasm._tycho_answer(line);
    wasm._free(line);
    if (!reply) throw new Error("the reference cannot go on: the line above says why");
    return wasm.UTF8ToString(reply).trimEnd();
  }

  const { name, version } = JSON.parse(answer({ hello: {} }));
  return { name: name.replace(/gl$/, "webgl"), version, modules: { render: null }, answer };
}
