
// Each mesh from above, with x to the right and y downwards. Shape tells the fates apart too.
const fateLooks = {
  survivor: {shape: shapes.circle, size: 0.9, stroke: 0, words: 'surviving'},
  removed: {shape: shapes.square, size: 0.75, stroke: 0.18, words: 'removed as meant'},
  wrong: {shape: shapes.cross, size: 0.85, stroke: 0.42, words: 'wrongly removed', isFault: true},
  missed: {shape: shapes.triangle, size: 1.05, stroke: 0.12, words: 'missed, so still standing', isFault: true},
};

function fateOf(instance, frame) {
  let fate = 0;
  for (let i = 3; i < instance.length && instance[i] <= frame; i += 2) {
    fate = instance[i + 1];
  }
  return data.fates[fate];
}

// Fits the instances into a picture of this width, keeping their proportions.
function projection(instances, width) {
  const PADDING = 28;
  const MOST_HEIGHT = 340;
  const axis = (index) => {
    const values = instances.map((instance) => instance[index]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return {middle: (least + most) / 2, span: most - least};
  };
  const [across, down] = [axis(1), axis(2)];
  const fit = (room, {span}) => (span > 0 ? (room - 2 * PADDING) / span : Infinity);
  const tightest = Math.min(fit(width, across), fit(MOST_HEIGHT, down));
  const scale = Number.isFinite(tightest) ? tightest : 1;
  const [wide, high] = [across.span * scale, down.span * scale];

  // How far apart neighbours would be if they were evenly spread, over an area or along a line.
  const gaps = Math.max(1, new Set(instances.map(([, x, y]) => `${x} ${y}`)).size - 1);
  const pitch = Math.max(Math.sqrt(wide * high / gaps), Math.max(wide, high) / gaps) || width;
  const height = Math.max(90, Math.ceil(high) + 2 * PADDING);
  const round = (number) => Math.round(number * 10) / 10;
  return {
    height,
    radius: round(clamp(pitch * 0.38, 1, 9)),
    hasRoomForIds: pitch >= 36 && instances.length <= 200,
    place: ([, x, y]) => [
      round(width / 2 + (x - across.middle) * scale),
      round(height / 2 + (y - down.middle) * scale),
    ],
  };
}

function drawPlan(plan, instances, frame, width) {
  if (instances.length === 0) {
    filled(plan, {height: 60}, []).replaceChildren(svg('text', {x: '50%', y: 30}, 'No instances in these frames.'));
    return;
  }
  const {height, radius, hasRoomForIds, place} = projection(instances, width);
  const parts = Object.entries(fateLooks).flatMap(([fate, {shape, size, stroke, isFault}]) => {
    const these = instances.filter((instance) => fateOf(instance, frame) === fate);
    // A few faults among thousands must still catch the eye.
    const reach = isFault && these.length <= 200 ? Math.max(radius, 5) : radius;
    const outlines = these.map((instance) => shape(...place(instance), reach * size));
    const ids = (hasRoomForIds ? these : []).map((instance) => {
      const [x, y] = place(instance);
      return svg('text', {x, y: y + radius + 9}, String(instance[0]));
    });
    return [svg('path', {class: fate, d: outlines.join(''), 'stroke-width': Math.max(0.6, reach * stroke)}), ...ids];
  });
  filled(plan, {height}, []).replaceChildren(...parts);
}

function meshView(mesh) {
  const plan = svg('svg', {class: 'plan', role: 'img', 'aria-label': `${mesh.name} from above`});
  const key = html('ul', {class: 'key'});
  const number = html('output');
  const sample = mesh.instances.length < mesh.count ? ` · ${commas(mesh.instances.length)} drawn` : '';
  const card = html('section', {class: 'card mesh'},
      html('h2', {}, mesh.name, ' ', html('span', {class: 'quiet'},
          `from above · removal: ${mesh.removal} · ${counted(mesh.count, 'instance')}${sample}`)),
      plan, key,
      html('label', {}, 'After frame', number,
           html('input', {class: 'frame-slider', type: 'range', 'aria-label': `Frame of ${mesh.name}`})),
      mesh.faults.length ? html('p', {class: 'faults'}, `At the end of the run: ${mesh.faults.join('; ')}.`) : '');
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
      drawPlan(plan, mesh.instances, frame, width);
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
