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
