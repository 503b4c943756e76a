
// Tick functions down, frames across. Only what is scrolled into view is drawn.
const timeline = (() => {
  const ROW = 20;
  const BARS_TOP = 8;
  const BARS_HEIGHT = 52;
  const MARKS_TOP = BARS_TOP + BARS_HEIGHT + 4;
  const AXIS_Y = MARKS_TOP + 36;
  const HEAD = AXIS_Y + 11;
  const NARROWEST_CELL = 6;
  const WIDEST_CELL = 64;
  const NARROWEST_GUTTER = 90;
  const MARGIN = 14;

  const scroller = find('#timeline');
  const extent = find('#timeline-extent');
  const picture = find('#timeline svg');
  const ruler = document.createElement('canvas').getContext('2d');
  ruler.font = `12px ${getComputedStyle(picture).fontFamily}`;
  const widthOf = (text) => ruler.measureText(text).width;

  const mostTicks = frames.reduce((most, frame) => Math.max(most, frame.count), 1);
  const longestNames = [...rows].sort((a, b) => b.length - a.length).slice(0, 50);
  const namesWidth = Math.ceil(Math.max(NARROWEST_GUTTER, ...longestNames.map(widthOf))) + 16;
  let gutter = 0;
  let cell = 0;
  let shownRows = [];
  let countsByStep = null;

  const firstTickByRow = remembered((order) => {
    const ticks = new Map();
    for (const tick of ticksOf(order)) {
      if (!ticks.has(tick.row)) {
        ticks.set(tick.row, {...tick, calls: 0});
      }
      ++ticks.get(tick.row).calls;
    }
    return ticks;
  });

  const xOf = (number) => gutter + (number - firstFrame) * cell - scroller.scrollLeft;
  const yOf = (line) => HEAD + line * ROW - scroller.scrollTop;
  const box = (name, x, y, width, height) => svg('rect', {class: name, x, y, width, height});
  const label = (name, x, y, text) => svg('text', {class: name, x, y}, String(text));
  const gap = () => (cell >= 10 ? 2 : 1);

  // Keeps the end of a name, which is where copies of an actor differ.
  function shortened(name) {
    const letters = [...name];
    let text = name;
    for (let kept = 30; kept > 1 && widthOf(text) > gutter - 14; --kept) {
      text = letters.length > 2 * kept ?
          `${letters.slice(0, kept).join('')}…${letters.slice(-kept).join('')}` : name;
    }
    return text;
  }

  function tickCells(frame, lines) {
    const ticks = firstTickByRow(frame.order);
    return lines.filter((line) => ticks.has(shownRows[line])).flatMap((line) => {
      const {place, step, calls} = ticks.get(shownRows[line]);
      const [x, y] = [xOf(frame.number), yOf(line)];
      const block = svg('rect', {
        class: 'cell', x: x + gap() / 2, y: y + 2, width: cell - gap(), height: ROW - 4,
        rx: gap(), fill: steps[step].colour,
      });
      const fits = cell >= 6 * String(mostTicks).length + 6;
      const text = calls > 1 ? `×${calls}` : place + 1;
      return fits ? [block, label('place', x + cell / 2, y + ROW / 2, text)] : [block];
    });
  }

  // Grey stands for the ticks that the filter leaves out.
  function bar(frame) {
    const [x, width] = [xOf(frame.number) + gap() / 2, cell - gap()];
    const heightOf = (count) => count * BARS_HEIGHT / mostTicks;
    let y = BARS_TOP + BARS_HEIGHT;
    const parts = [box('unfiltered', x, y - heightOf(frame.count), width, heightOf(frame.count))];
    countsByStep(frame.order).forEach((count, step) => {
      y -= heightOf(count);
      parts.push(svg('rect', {class: 'bar', x, y, width, height: heightOf(count), fill: steps[step].colour}));
    });
    return parts;
  }

  function marks(frame) {
    const x = xOf(frame.number);
    const parts = Object.entries(noteShapes).flatMap(([kind, shape], line) => hasNote(frame, kind) ?
        [svg('path', {class: kind, d: shape(x + cell / 2, MARKS_TOP + 7 + 13 * line, 5)})] : []);
    if (frame.paused) {
      parts.push(box('pause-mark', x, HEAD - 3, cell, 3));
    }
    const room = 7 * String(lastFrame).length + 6;
    const stride = [1, 2, 5, 10, 20].find((count) => count * cell >= room);
    if (frame.number % stride === 0) {
      parts.push(label('axis quiet', x + cell / 2, AXIS_Y, frame.number));
    }
    return parts;
  }

  function draw() {
    const [width, height] = [scroller.clientWidth, scroller.clientHeight];
    const firstColumn = Math.floor(scroller.scrollLeft / cell);
    const inView = frames.slice(firstColumn, firstColumn + Math.ceil((width - gutter) / cell) + 1);
    const firstLine = Math.floor(scroller.scrollTop / ROW);
    const lineCount = clamp(shownRows.length - firstLine, 0, Math.ceil((height - HEAD) / ROW) + 1);
    const lines = Array.from({length: lineCount}, (_, line) => firstLine + line);
    const shadeOf = (line) => (shownRows[line] === state.row ? 'chosen-row' : line % 2 ? 'backing' : 'stripe');
    const shades = (right) => lines.map((line) => box(shadeOf(line), 0, yOf(line), right, ROW));

    // Back to front: the head covers rows that have scrolled up, and the names cover frames.
    filled(picture, {width, height}, []);
    replaceAll(picture, [
      shades(width),
      inView.filter((frame) => frame.paused).map((frame) => box('paused', xOf(frame.number), HEAD, cell, height)),
      inView.flatMap((frame) => tickCells(frame, lines)),
      box('backing', 0, 0, width, HEAD),
      inView.flatMap(bar),
      inView.flatMap(marks),
      svg('rect', {class: 'cursor', x: xOf(state.frame), y: 2, width: cell, height: Math.max(0, height - 3), rx: 3}),
      shades(gutter - 1),
      lines.map((line) => label('name', 6, yOf(line) + ROW / 2, shortened(rows[shownRows[line]]))),
      box('backing', 0, 0, gutter - 1, HEAD),
      [
        [BARS_TOP + 4, commas(mostTicks)], [BARS_TOP + BARS_HEIGHT / 2, 'ticks per frame'],
        [MARKS_TOP + 7, 'events'], [MARKS_TOP + 20, 'warnings'], [AXIS_Y, 'frame'],
      ].map(([y, text]) => label('caption quiet', gutter - 8, y, text)),
      svg('path', {class: 'rule', d: `M0 ${HEAD}H${width}`}),
    ].flat());
  }

  function layOut() {
    extent.style.height = `${HEAD + shownRows.length * ROW + 2}px`;
    gutter = clamp(Math.floor(scroller.clientWidth * 0.4), NARROWEST_GUTTER, Math.min(namesWidth, 260));
    cell = clamp(Math.floor((scroller.clientWidth - gutter - MARGIN) / frames.length), NARROWEST_CELL, WIDEST_CELL);
    extent.style.minWidth = `${gutter + frames.length * cell + MARGIN}px`;
  }

  function applyFilter() {
    const isShown = rows.map(passesFilter);
    shownRows = [...rows.keys()].filter((row) => isShown[row]);
    countsByStep = remembered((order) => {
      const counts = [];
      for (const {row, step} of ticksOf(order)) {
        if (isShown[row]) {
          counts[step] = (counts[step] ?? 0) + 1;
        }
      }
      return counts;
    });
    const leftOut = data.timeline.rowsLeftOut;
    find('#row-count').textContent =
        (state.filter ? `${commas(shownRows.length)} of ` : '') + counted(rows.length, 'tick function') +
        (leftOut ? `; ${commas(leftOut)} more do not fit (record.ticks says which to keep)` : '');
    layOut();
  }

  function scrollToFrame() {
    const x = (state.frame - firstFrame) * cell;
    const room = scroller.clientWidth - gutter - MARGIN;
    const lookahead = Math.min(room / 4, 60);
    scroller.scrollLeft = clamp(scroller.scrollLeft, x + cell + lookahead - room, x - lookahead);
  }

  // The row so many lines from the chosen one, scrolled into view.
  function stepRow(distance) {
    const line = clamp(shownRows.indexOf(state.row) + distance, 0, shownRows.length - 1);
    scroller.scrollTop = clamp(scroller.scrollTop, HEAD + (line + 1) * ROW + 2 - scroller.clientHeight, line * ROW);
    return shownRows[line] ?? null;
  }

  function under({clientX, clientY}) {
    const {left, top} = picture.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    return {
      frame: x < gutter ? undefined : frames[Math.floor((x - gutter + scroller.scrollLeft) / cell)],
      row: y < HEAD ? undefined : shownRows[Math.floor((y - HEAD + scroller.scrollTop) / ROW)],
    };
  }

  function describe({frame, row}) {
    if (!frame) {
      return rows[row] ?? '';
    }
    if (row === undefined) {
      const notes = frame.notes.slice(0, 10).map((note) => note.text);
      return [`Frame ${frame.number}: ${counted(frame.count, 'tick')}`, ...notes].join('\n');
    }
    const tick = firstTickByRow(frame.order).get(row);
    return `${rows[row]}, frame ${frame.number}: ` +
        (tick ? `#${tick.place + 1}, ${steps[tick.step].name}, dt ${tick.dt}` : 'no tick');
  }

  function showKey() {
    const used = new Set();
    orders.forEach((_, order) => {
      for (const tick of ticksOf(order)) {
        used.add(tick.step);
      }
    });
    find('#timeline-key').append(
        ...[...steps.keys()].filter((step) => used.has(step)).map((step) => html('li', {}, stepIcon(step), steps[step].name)),
        html('li', {}, icon(shapes.square, {class: 'paused'}), 'paused frame'),
        ...Object.keys(noteShapes).map((kind) => html('li', {}, noteIcon(kind), kind)));
  }

  showKey();
  scroller.addEventListener('scroll', draw);
  scroller.addEventListener('mousemove', (event) => (scroller.title = describe(under(event))));
  return {applyFilter, layOut, scrollToFrame, stepRow, under, draw};
})();
