// 8-bit RGBA PNGs, written by hand: a canvas would premultiply the bytes, and Node has none.

const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1) >>> 0;

/** @param {string} text */
const ascii = (text) => new TextEncoder().encode(text);
/** @param {number} value */
const bigEndian = (value) => [value >>> 24, (value >>> 16) & 255, (value >>> 8) & 255, value & 255];

/** @type {(type: string, data: ArrayLike<number>) => Uint8Array<ArrayBuffer>} */
function chunk(type, data) {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bigEndian(data.length), ...ascii(type)]);
  bytes.set(data, 8);
  bytes.set(bigEndian(crc32(bytes.subarray(4, -4))), data.length + 8);
  return bytes;
}

/**
 * With `drawer`, it is signed as a golden is (golden/README.md), so that other renderers get their leeway.
 * @type {(pixels: {w: number, h: number, rgba: Uint8Array}, drawer?: string) => Promise<Uint8Array>}
 */
export async function encodePng({ w, h, rgba }, drawer) {
  const rows = new Uint8Array(h * (w * 4 + 1));
  for (let y = 0; y < h; y++) rows.set(rgba.subarray(y * w * 4, (y + 1) * w * 4), y * (w * 4 + 1) + 1);
  const packed = await new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const parts = [
    Uint8Array.of(137, ...ascii("PNG\r\n\x1a\n")),
    chunk("IHDR", [...bigEndian(w), ...bigEndian(h), 8, 6, 0, 0, 0]),
    ...(drawer ? [chunk("tEXt", ascii(`Drawn by\0${drawer}`))] : []),
    chunk("IDAT", new Uint8Array(packed)),
    chunk("IEND", []),
  ];
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
