'use strict';

const data = JSON.parse(document.getElementById('data').textContent);
const {steps, rows, texts, reasonLines, orders, plans, frames} = data.timeline;
const firstFrame = frames[0].number;
const lastFrame = frames.at(-1).number;

// What the reader has chosen. Every view draws itself from this alone.
const state = {frame: firstFrame, row: null, filter: ''};

const find = (selector) => document.querySelector(selector);
const frameAt = (number) => frames[number - firstFrame];
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));
const commas = (number) => number.toLocaleString('en-US');
const counted = (count, noun) => `${commas(count)} ${noun}${count === 1 ? '' : 's'}`;
const isOnPage = (number) => firstFrame <= number && number <= lastFrame;

// Real time, if the scenario uses seconds. It is exact on the page, and near enough beyond it.
const usesSeconds = data.overview.barStarts.length > 0;

function startOf(number) {
  if (isOnPage(number)) {
    return parseFloat(frameAt(number).realTime);
  }
  const {barStarts, framesPerBar, frames: total} = data.overview;
  const bar = Math.min(Math.floor((number - 1) / framesPerBar), barStarts.length - 2);
  const share = (number - 1 - bar * framesPerBar) / Math.min(framesPerBar, total - bar * framesPerBar);
  return barStarts[bar] + share * (barStarts[bar + 1] - barStarts[bar]);
}

const seconds = (time) => `${Number(time.toFixed(3))} s`;
const frameAndTime = (number) => (usesSeconds ? `${number} (${seconds(startOf(number))})` : `${number}`);

// The least number from `low` to `high` of which `holds`, or one more.
function firstWhere(low, high, holds) {
  for (++high; low < high;) {
    const middle = Math.floor((low + high) / 2);
    [low, high] = holds(middle) ? [low, middle] : [middle + 1, high];
  }
  return low;
}

// "720", "12s" or "250 ms". Null for anything else.
function frameNamed(text) {
  const [, number, unit] = /^\s*(\d+\.?\d*|\.\d+)\s*(s|ms)?\s*$/i.exec(text) ?? [];
  if (number === undefined || (unit && !usesSeconds)) {
    return null;
  }
  const time = Number(number) / (unit?.length === 2 ? 1000 : 1);
  return unit ? firstWhere(1, data.overview.frames, (frame) => startOf(frame) >= time - 1e-6) : Math.round(number);
}

// Children that are strings become text nodes. No text on this page is ever parsed as markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(find('svg').namespaceURI, tag), attributes, children);

// For lists too long to pass as arguments.
function replaceAll(parent, children) {
  parent.replaceChildren();
  children.forEach((child) => parent.append(child));
}

function reveal(selector, ...children) {
  const node = find(selector);
  node.hidden = false;
  node.append(...children);
}

// Outlines for a path, each about the point (x, y) and reaching r from it.
const shapes = {
  circle: (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  square: (x, y, r) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`,
  diamond: (x, y, r) => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`,
  triangle: (x, y, r) => `M${x} ${y - r}l${r} ${2 * r}h${-2 * r}z`,
  arrow: (x, y, r) => `M${x - r} ${y}h${2 * r}m-4 -3l4 3l-4 3`,
  cross: (x, y, r) => `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
};
const noteShapes = {event: shapes.diamond, warning: shapes.triangle, finding: shapes.circle};

const icon = (shape, attributes) =>
  svg('svg', {class: 'icon', viewBox: '-6 -6 12 12', 'aria-hidden': true},
      svg('path', {d: shape(0, 0, 5), ...attributes}));

const stepIcon = (step) => icon(shapes.square, {fill: steps[step].colour});
const noteIcon = (kind) => icon(noteShapes[kind], {class: kind});

function* ticksOf(order) {
  const numbers = orders[order];
  for (let i = 0; i < numbers.length; i += 4) {
    yield {place: numbers[i], row: numbers[i + 1], step: numbers[i + 2], dt: texts[numbers[i + 3]]};
  }
}

function remembered(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

// Any part of a name, in any letter case. '*' stands for any run of characters.
function passesFilter(name) {
  const lowered = name.toLowerCase();
  let from = 0;
  return state.filter.split('*').every((part) => {
    const place = lowered.indexOf(part, from);
    from = place + part.length;
    return place >= 0;
  });
}
