// The picture viewer.
import { make } from './dom.mjs';

/** @typedef {{role: string, url: string}} Picture */

/** Want, got and diff at one zoom. Flipping swaps the first two in place. @param {Picture[]} pictures */
export function pictureView(pictures) {
  const zoom = make('input', { type: 'range', min: '1', max: '16', value: '1', className: 'zoom' });
  const images = pictures.map(() => make('img'));
  const captions = pictures.map(() => make('figcaption'));
  let flipped = false;
  const draw = () =>
    images.forEach((image, place) => {
      const { role, url } = pictures[flipped && place < 2 ? 1 - place : place];
      if (image.src !== url) Object.assign(image, { src: url, alt: role });
      image.style.width = `${image.naturalWidth * Number(zoom.value)}px`;
      captions[place].textContent = role === 'diff' ? 'diff: red failed, yellow tolerated' : role;
    });
  const fit = () => (zoom.value = String(Math.floor(300 / images[0].naturalWidth)));
  images[0].addEventListener('load', fit, { once: true });
  for (const image of images) image.addEventListener('load', draw);
  zoom.oninput = draw;
  const flip = make('button', { className: 'flip', disabled: pictures.length < 2 }, 'Flip want and got');
  flip.onclick = () => {
    flipped = !flipped;
    draw();
  };
  draw();
  const figures = images.map((image, place) => make('figure', {}, captions[place], image));
  const controls = make('div', { className: 'controls' }, make('label', {}, 'Zoom ', zoom), flip);
  return make('div', {}, controls, make('div', { className: 'pictures' }, ...figures));
}
