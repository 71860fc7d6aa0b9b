// The picture viewer.
import { make } from './dom.mjs';

/** @typedef {{role: string, url: string}} Picture */

const diffCaption = 'diff: red failed, yellow tolerated, green needed its leeway, blue masked';
const fittedWidth = 340;

/**
 * Want, got and diff at one zoom. Flipping swaps the first two in place, and the slider wipes the second across the first.
 * @param {Picture[]} pictures
 */
export function pictureView(pictures) {
  const zoom = make('input', { type: 'range', min: '0', max: '16', value: '1', className: 'zoom' });
  const slide = make('input', { type: 'range', min: '0', max: '100', value: '0', className: 'slide' });
  const images = pictures.map(() => make('img', { draggable: false }));
  const captions = pictures.map(() => make('figcaption'));
  const wipe = make('div', { className: 'wipe' });
  const frames = images.map((image) => make('div', { className: 'frame' }, image));
  const hasPair = pictures.length > 1;
  let flipped = false;

  /** @param {number} place */
  const pictureAt = (place) => pictures[flipped && place < 2 ? 1 - place : place];
  const draw = () => {
    const scale = Number(zoom.value) || Math.min(0.5, fittedWidth / images[0].naturalWidth);
    images.forEach((image, place) => {
      const { role, url } = pictureAt(place);
      if (image.src !== url || image.alt !== role) Object.assign(image, { src: url, alt: role });
      image.style.width = `${image.naturalWidth * scale}px`;
      captions[place].textContent = role === 'diff' ? diffCaption : role;
    });
    if (!hasPair) return;
    wipe.hidden = slide.value === '0';
    if (wipe.hidden) return;
    wipe.style.width = `${slide.value}%`;
    wipe.style.backgroundImage = `url("${pictureAt(1).url}"), var(--chequer)`;
    wipe.style.backgroundSize = `${images[1].style.width} auto, 12px 12px`;
    captions[0].textContent = `${pictureAt(1).role} | ${pictureAt(0).role}`;
  };

  const fit = () => (zoom.value = String(Math.floor(fittedWidth / images[0].naturalWidth)));
  images[0].addEventListener('load', fit, { once: true });
  for (const image of images) image.addEventListener('load', draw);
  zoom.oninput = slide.oninput = draw;
  const controls = make('div', { className: 'controls' }, make('label', {}, 'Zoom ', zoom));
  if (hasPair) {
    const flip = make('button', { className: 'flip' }, `Flip ${pictures[0].role} and ${pictures[1].role}`);
    flip.onclick = () => {
      flipped = !flipped;
      draw();
    };
    controls.append(flip, make('label', {}, 'Slide ', slide));
    frames[0].append(wipe);
    frames[0].onpointerdown = frames[0].onpointermove = ({ buttons, clientX }) => {
      if (buttons !== 1) return;
      const { left, width } = frames[0].getBoundingClientRect();
      slide.value = String((100 * (clientX - left)) / width);
      draw();
    };
  }
  draw();
  const figures = frames.map((frame, place) => make('figure', {}, frame, captions[place]));
  return make('div', {}, controls, make('div', { className: 'pictures' }, ...figures));
}
