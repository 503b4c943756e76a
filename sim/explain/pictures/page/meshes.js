
// Each mesh as a plan. An instance is [id, x, y, z, then a frame and a fate for each change].
// Shape tells the fates apart as well as colour.
const fateLooks = {
  survivor: {shape: shapes.circle, size: 0.9, stroke: 0, words: 'surviving'},
  removed: {shape: shapes.square, size: 0.75, stroke: 0.18, words: 'removed as meant'},
  wrong: {shape: shapes.cross, size: 0.85, stroke: 0.42, words: 'wrongly removed', isFault: true},
  missed: {shape: shapes.triangle, size: 1.05, stroke: 0.12, words: 'missed, so still standing', isFault: true},
};

function fateOf(instance, frame) {
  let fate = 0;
  for (let i = 4; i < instance.length && instance[i] <= frame; i += 2) {
    fate = instance[i + 1];
  }
  return data.fates[fate];
}

const distinct = (values) => [...new Set(values)];

// How to look at a mesh so that no instance hides another: from above, with x to the right and y
// downwards; a wall from the side; and a few layers each from above, next to each other.
function viewpointOf(instances) {
  const MOST_LAYERS = 16;
  const countOf = (key) => distinct(instances.map(key)).length;
  const above = {words: 'from above', flatten: ([, x, y]) => [x, y], captions: []};
  if (countOf(([, x, y]) => `${x} ${y}`) === countOf(([, x, y, z]) => `${x} ${y} ${z}`)) {
    return above;
  }
  const [xs, ys, zs] = [1, 2, 3].map((axis) => distinct(instances.map((instance) => instance[axis])).sort((a, b) => a - b));
  if (xs.length === 1 || ys.length === 1) {
    const across = ys.length === 1 ? 1 : 2;
    return {words: 'from the side', flatten: (instance) => [instance[across], -instance[3]], captions: []};
  }
  const [wide, deep] = [xs.at(-1) - xs[0], ys.at(-1) - ys[0]];
  if (zs.length > MOST_LAYERS) {
    const slant = Math.max(wide, deep) / (zs.at(-1) - zs[0]);
    return {words: 'at a slant', flatten: ([, x, y, z]) => [x + 0.37 * slant * z, y - 0.61 * slant * z], captions: []};
  }
  const margin = 2 * Math.max(wide / (xs.length - 1), deep / (ys.length - 1), wide / 12);
  const columns = Math.ceil(Math.sqrt(zs.length * 2 * (deep + margin) / (wide + margin)));
  const flatten = ([, x, y, z]) => {
    const layer = zs.indexOf(z);
    return [x + (layer % columns) * (wide + margin), y + Math.floor(layer / columns) * (deep + margin)];
  };
  return {
    words: 'layer by layer, from above', flatten,
    captions: zs.map((z) => ({text: `z = ${z}`, over: [0, xs[0] + wide / 2, ys[0], z]})),
  };
}

// Fits the instances into a picture of this width, keeping their proportions.
function projection(instances, {flatten}, width) {
  const PADDING = 32;
  const MOST_HEIGHT = 420;
  const points = instances.map(flatten);
  const axis = (index) => {
    const values = points.map((point) => point[index]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return {middle: (least + most) / 2, span: most - least};
  };
  const [across, down] = [axis(0), axis(1)];
  const fit = (room, {span}) => (span > 0 ? (room - 2 * PADDING) / span : Infinity);
  const tightest = Math.min(fit(width, across), fit(MOST_HEIGHT, down));
  const scale = Number.isFinite(tightest) ? tightest : 1;
  const [wide, high] = [across.span * scale, down.span * scale];

  // How far apart neighbours would be if they were evenly spread, over an area or along a line.
  const gaps = Math.max(1, distinct(points.map(String)).length - 1);
  const pitch = Math.max(Math.sqrt(wide * high / gaps), Math.max(wide, high) / gaps) || width;
  const height = Math.max(90, Math.ceil(high) + 2 * PADDING);
  const round = (number) => Math.round(number * 10) / 10;
  return {
    height,
    radius: round(clamp(pitch * 0.33, 1, 9)),
    hasRoomForIds: pitch >= 36 && instances.length <= 200,
    place(instance) {
      const [x, y] = flatten(instance);
      return [round(width / 2 + (x - across.middle) * scale), round(height / 2 + (y - down.middle) * scale)];
    },
  };
}

// Writes ids beside their marks, each clear of the others and of the faults' marks. One that finds
// no room next to its mark goes further out on a thin line, if it is a fault's, or is left out.
function idWriter(width, height) {
  const LINE = 12;
  const DIRECTIONS = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
  const taken = [];
  const isFree = (box) => box.w <= box.x && box.x <= width - box.w && box.h <= box.y && box.y <= height - box.h &&
      taken.every(({x, y, w, h}) => Math.abs(x - box.x) >= w + box.w || Math.abs(y - box.y) >= h + box.h);
  return {
    keepClear: ([x, y], reach) => taken.push({x, y, w: reach, h: reach}),
    write(id, [x, y], reach, isFault) {
      const [w, h] = [3.3 * String(id).length + 1, LINE / 2];
      for (let ring = 0; ring < (isFault ? 30 : 1); ++ring) {
        const away = reach + 2 + ring * LINE;
        const box = DIRECTIONS.map(([dx, dy]) => ({x: x + dx * (away + w), y: y + dy * (away + h), w, h})).find(isFree);
        if (box) {
          taken.push(box);
          const text = svg('text', {x: box.x, y: box.y, class: isFault ? 'fault-id' : 'id'}, String(id));
          return ring === 0 ? [text] : [text, svg('line', {class: 'leader', x1: x, y1: y, x2: box.x, y2: box.y})];
        }
      }
      return [];
    },
  };
}

// `differing` has the ids of those that end otherwise than in the golden file.
function drawPlan(plan, instances, differing, viewpoint, frame, width) {
  const MOST_FAULTS_NAMED = 200;
  if (instances.length === 0) {
    filled(plan, {height: 60}, []).replaceChildren(svg('text', {x: '50%', y: 30}, 'No instances in these frames.'));
    return;
  }
  const {height, radius, hasRoomForIds, place} = projection(instances, viewpoint, width);
  const groups = Object.entries(fateLooks).map(([fate, looks]) => {
    const these = instances.filter((instance) => fateOf(instance, frame) === fate);
    // A few faults among thousands must still catch the eye.
    const isNamedFault = looks.isFault && these.length <= MOST_FAULTS_NAMED;
    return {...looks, fate, these, isNamedFault, reach: isNamedFault ? Math.max(radius, 5) : radius};
  });
  const marks = groups.map(({fate, these, shape, size, stroke, reach}) => svg('path', {
    class: fate, 'stroke-width': Math.max(0.6, reach * stroke),
    d: these.map((instance) => shape(...place(instance), reach * size)).join(''),
  }));

  const ringed = instances.filter(([id]) => differing.has(id));
  if (ringed.length > 0) {
    marks.push(svg('path', {
      class: 'differs', d: ringed.map((instance) => shapes.circle(...place(instance), Math.max(radius, 5) + 3)).join(''),
    }));
  }

  const ids = idWriter(width, height);
  const captions = viewpoint.captions.map(({text, over}) => {
    const [x, y] = place(over);
    [-12, 0, 12].forEach((shift) => ids.keepClear([x + shift, y - radius - 12], 6));
    return svg('text', {x, y: y - radius - 12, class: 'layer'}, text);
  });
  const named = groups.filter((group) => group.isNamedFault || hasRoomForIds)
      .sort((a, b) => Boolean(b.isFault) - Boolean(a.isFault));
  named.forEach(({these, reach}) => these.forEach((instance) => ids.keepClear(place(instance), reach)));
  const labels = named.flatMap(({these, reach, isFault}) =>
    these.flatMap((instance) => ids.write(instance[0], place(instance), reach, isFault)));
  replaceAll(filled(plan, {height}, []), [...marks, ...captions, ...labels]);
}

// "wrongly removed: 4, 9", for each kind of fault. It names those too many to label in the plan.
function faultIds(instances, frame) {
  return Object.entries(fateLooks).filter(([, {isFault}]) => isFault).flatMap(([fate, {words}]) => {
    const ids = instances.filter((instance) => fateOf(instance, frame) === fate).map(([id]) => id);
    return ids.length > 0 ? [html('div', {}, html('b', {}, `${words}: `), ids.length === 1 ? 'id ' : 'ids ', ids.join(', '))] : [];
  });
}

function meshView(mesh) {
  const viewpoint = viewpointOf(mesh.instances);
  const differing = new Set(Object.entries(data.heading.sideBySide?.instances ?? {})
      .filter(([name]) => name === mesh.name).flatMap(([, ids]) => ids));
  const plan = svg('svg', {class: 'plan', role: 'img', 'aria-label': `${mesh.name} ${viewpoint.words}`});
  const faults = html('div', {class: 'fault-ids'});
  const key = html('ul', {class: 'key'});
  const number = html('output');
  const sample = mesh.instances.length < mesh.count ? ` · ${commas(mesh.instances.length)} drawn` : '';
  const card = html('section', {class: 'card mesh'},
      html('h2', {}, mesh.name, ' ', html('span', {class: 'quiet'},
          `${viewpoint.words} · removal: ${mesh.removal} · ${counted(mesh.count, 'instance')}${sample}`)),
      plan, key, faults,
      differing.size === 0 ? '' : html('div', {class: 'fault-ids differing'}, icon(shapes.circle, {class: 'differs'}),
          html('b', {}, 'ending otherwise than in the golden file: '), [...differing].join(', ')),
      html('label', {}, 'After frame', number,
           html('input', {class: 'frame-slider', type: 'range', 'aria-label': `Frame of ${mesh.name}`})),
      mesh.faults.length === 0 ? '' :
          html('details', {class: 'faults'}, html('summary', {}, 'Faults at the end of the run'), mesh.faults.join('; ')));
  find('#meshes').append(card);

  let drawnFor = '';
  return {
    applyFilter() {
      card.hidden = !passesFilter(mesh.name);
    },
    draw() {
      number.textContent = state.frame;
      const {frame, counts} = mesh.tallies.findLast((tally) => tally.frame <= state.frame);
      const width = plan.getBoundingClientRect().width;
      if (card.hidden || drawnFor === `${frame} ${width}`) {
        return;
      }
      drawnFor = `${frame} ${width}`;
      drawPlan(plan, mesh.instances, differing, viewpoint, frame, width);
      faults.replaceChildren(...faultIds(mesh.instances, frame));
      // As in a trace, the survivors include the missed.
      const countOf = (fate) => counts[data.fates.indexOf(fate)] + (fate === 'survivor' ? countOf('missed') : 0);
      key.replaceChildren(...Object.entries(fateLooks).map(([fate, {shape, stroke, words}]) =>
        html('li', {}, icon(shape, {class: fate, 'stroke-width': 6 * stroke}), `${commas(countOf(fate))} ${words}`)));
    },
  };
}

const meshViews = data.meshes.map(meshView);
if (data.meshesLeftOut > 0) {
  reveal('#meshes-left-out', `Meshes that did not fit on this page: ${commas(data.meshesLeftOut)}.`);
}
