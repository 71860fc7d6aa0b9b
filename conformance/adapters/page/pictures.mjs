// Runs in the page. Pictures to and from the wire, byte for byte: a canvas would round their color by their alpha.

/** @typedef {{$image: {w: number, h: number, rgba: string}}} WirePicture */

/** @param {WirePicture} picture */
export function imageDataOf({ $image: { w, h, rgba } }) {
  const letters = atob(rgba);
  const bytes = new Uint8ClampedArray(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new ImageData(bytes, w, h);
}

/** @type {(w: number, h: number, bytes: Uint8Array | Uint8ClampedArray) => WirePicture} */
export function wirePicture(w, h, bytes) {
  const piece = 8192; // A call takes only so many arguments.
  let letters = "";
  for (let at = 0; at < bytes.length; at += piece) letters += String.fromCharCode(...bytes.subarray(at, at + piece));
  return { $image: { w, h, rgba: btoa(letters) } };
}
