import { make } from './dom.mjs';
/** @import { Sketch } from './data.mjs' */

/** @param {Sketch} sketch */
export function mapView({ x0, y0, rows, legend }) {
  const width = Math.max(...rows.map((row) => row.length));
  const map = make('div', { className: 'map' });
  map.style.gridTemplateColumns = `repeat(${width}, 20px)`;
  rows.forEach((row, y) => {
    [...row.padEnd(width)].forEach((letter, x) => {
      const plain = { '#': '#444c56', '.': '#f0f2f4', ' ': 'transparent' }[letter];
      const tile = make('span', { title: `(${x0 + x}, ${y0 + y})` }, plain ? '' : letter);
      tile.style.background = plain ?? `hsl(${(letter.charCodeAt(0) * 137) % 360} 80% 72%)`;
      map.append(tile);
    });
  });
  return make('div', {}, map, make('span', { className: 'quiet' }, `From (${x0}, ${y0}); walls are dark. ${legend}`));
}
