
// Tick functions down, frames across. Only what is scrolled into view is drawn.
const timeline = (() => {
  const ROW = 20;
  const BARS_TOP = 8;
  const BARS_HEIGHT = 52;
  const MARKS_TOP = BARS_TOP + BARS_HEIGHT + 4;
  const AXIS_Y = MARKS_TOP + (data.findings.length > 0 ? 49 : 36);
  const HEAD = AXIS_Y + 11;
  const NARROWEST_CELL = 6;
  const WIDEST_CELL = 64;
  const NARROWEST_GUTTER = 90;
  const MARGIN = 14;
  const INDENT = data.findings.some(({links}) => links.length > 0) ? 20 : 0;  // For the first frame's arrows.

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
  let lineOfRow = new Map();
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

  const xOf = (number) => gutter + INDENT + (number - firstFrame) * cell - scroller.scrollLeft;
  const yOf = (line) => HEAD + line * ROW - scroller.scrollTop;
  const box = (name, x, y, width, height) => svg('rect', {class: name, x, y, width, height});
  const label = (name, x, y, text) => svg('text', {class: name, x, y}, String(text));
  const gap = () => (cell >= 10 ? 2 : 1);

  // Cuts the middle out of each long word, and keeps every number and separator, because that is
  // where the copies of an actor differ: BP_En…ee_C_3.Chara…onent.
  function shortened(name) {
    const pieces = name.split(/(\d+|[.:])/).map((piece) => [...piece]);
    const cut = (letters, index, kept) => (index % 2 === 1 || letters.length <= kept + 1 ? letters : [
      ...letters.slice(0, Math.ceil(kept / 2)), '…', ...letters.slice(letters.length - (kept >> 1)),
    ]).join('');
    let text = name;
    for (let kept = 40; kept >= 0 && widthOf(text) > gutter - 14; --kept) {
      text = pieces.map((letters, index) => cut(letters, index, kept)).join('');
    }
    return text;
  }
  let labelOf = remembered(shortened);

  const framesOfRow = remembered((row) =>
    frames.filter((frame) => firstTickByRow(frame.order).has(row)).map((frame) => frame.number));

  // The frame of the write that a stale read sees: the writer's last tick before this frame. If
  // the page does not reach back to one, the arrow comes from beyond its start.
  function frameOfLastWrite(writer, number) {
    const writes = framesOfRow(writer);
    const next = firstWhere(0, writes.length - 1, (index) => writes[index] >= number);
    return writes[next - 1] ?? (firstFrame > 1 ? firstFrame - 10 : number);
  }

  // An arrow from writer to reader. Narrow frames have room only for those of the chosen one.
  function linkArrows({number}, lines) {
    const links = number === state.frame || cell >= 24 ? linksIn(number) : [];
    const isInView = (row) => lines[0] <= lineOfRow.get(row) && lineOfRow.get(row) <= lines.at(-1);
    return links.filter(({writer, reader}) => lineOfRow.has(writer) && lineOfRow.has(reader) &&
                                              (isInView(writer) || isInView(reader)))
        .map(({code, writer, reader}) => {
          const from = code === 'stale-read' ? frameOfLastWrite(writer, number) : number;
          const inset = Math.min(cell / 2, 9);
          const [y1, y2] = [writer, reader].map((row) => yOf(lineOfRow.get(row)) + ROW / 2);
          const x1 = from < number ? xOf(from) + cell - inset : xOf(from) + inset;
          const x2 = xOf(number) + inset;
          const bend = Math.min(x2 - 16, (x1 + x2) / 2);
          const curve = `C${bend + (from < number ? 16 : 0)} ${y1} ${bend} ${y2} ${x2} ${y2}`;
          return {
            class: `link ${code}${number === state.frame ? ' current' : ''}`,
            d: `${shapes.circle(x1, y1, 1.5)}M${x1} ${y1}${curve}m-6 -4l6 4l-6 4`,
          };
        });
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
        [svg('path', {class: kind, d: shape(x + cell / 2, MARKS_TOP + 7 + 13 * line, kind === 'finding' ? 3 : 5)})] : []);
    if (frame.paused) {
      parts.push(box('pause-mark', x, HEAD - 3, cell, 3));
    }
    return parts;
  }

  // Round numbers of frames or of seconds. One that would be cut off is left out.
  function axis(inView, width) {
    const valueOf = usesSeconds ? startOf : (number) => number;
    const room = 7 * (String(Math.ceil(valueOf(lastFrame))).length + (usesSeconds ? 5 : 0)) + 6;
    const perFrame = usesSeconds ? (startOf(lastFrame + 1) - startOf(firstFrame)) / frames.length : 1;
    const least = Math.max(1, room / cell) * perFrame;
    const stride = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least)))
        .find((step) => step >= least);
    const stepOf = (number) => (number < 1 ? -usesSeconds : Math.floor(valueOf(number) / stride + 1e-4));
    let free = gutter;
    return inView.filter(({number}) => stepOf(number) > stepOf(number - 1)).flatMap(({number}) => {
      const text = usesSeconds ? seconds(startOf(number)) : String(number);
      const half = widthOf(text) / 2;
      const x = Math.max(xOf(number) + cell / 2, number === firstFrame ? xOf(number) + half : 0);
      if (x - half < free || x + half > width) {
        return [];
      }
      free = x + half + 4;
      return [label('axis quiet', x, AXIS_Y, text)];
    });
  }

  function draw() {
    const [width, height] = [scroller.clientWidth, scroller.clientHeight];
    const firstColumn = Math.max(0, Math.floor((scroller.scrollLeft - INDENT) / cell));
    const inView = frames.slice(firstColumn, firstColumn + Math.ceil((width - gutter) / cell) + 1);
    const firstLine = Math.floor(scroller.scrollTop / ROW);
    const lineCount = clamp(shownRows.length - firstLine, 0, Math.ceil((height - HEAD) / ROW) + 1);
    const lines = Array.from({length: lineCount}, (_, line) => firstLine + line);
    const shadeOf = (line) => (shownRows[line] === state.row ? 'chosen-row' : line % 2 ? 'backing' : 'stripe');
    const shades = (right) => lines.map((line) => box(shadeOf(line), 0, yOf(line), right, ROW));

    const arrows = inView.flatMap((frame) => linkArrows(frame, lines));

    // Back to front: the head covers rows that have scrolled up, and the names cover frames.
    filled(picture, {width, height}, []);
    replaceAll(picture, [
      shades(width),
      inView.filter((frame) => frame.paused).map((frame) => box('paused', xOf(frame.number), HEAD, cell, height)),
      inView.flatMap((frame) => tickCells(frame, lines)),
      arrows.map(({d}) => svg('path', {class: 'halo', d})),
      arrows.map((arrow) => svg('path', arrow)),
      box('backing', 0, 0, width, HEAD),
      inView.flatMap(bar),
      inView.flatMap(marks),
      svg('rect', {class: 'cursor', x: xOf(state.frame), y: 2, width: cell, height: Math.max(0, height - 3), rx: 3}),
      axis(inView, width),
      shades(gutter - 1),
      lines.map((line) => label('name', 6, yOf(line) + ROW / 2, labelOf(rows[shownRows[line]]))),
      box('backing', 0, 0, gutter - 1, HEAD),
      [
        [BARS_TOP + 4, commas(mostTicks)], [BARS_TOP + BARS_HEIGHT / 2, 'ticks per frame'],
        [MARKS_TOP + 7, 'events'], [MARKS_TOP + 20, 'warnings'], [AXIS_Y, usesSeconds ? 'time' : 'frame'],
        ...(data.findings.length > 0 ? [[MARKS_TOP + 33, 'findings']] : []),
      ].map(([y, text]) => label('caption quiet', gutter - 8, y, text)),
      svg('path', {class: 'rule', d: `M0 ${HEAD}H${width}`}),
    ].flat());
  }

  function layOut() {
    extent.style.height = `${HEAD + shownRows.length * ROW + 2}px`;
    gutter = clamp(Math.floor(scroller.clientWidth * 0.4), NARROWEST_GUTTER, Math.min(namesWidth, 320));
    labelOf = remembered(shortened);
    cell = clamp(Math.floor((scroller.clientWidth - gutter - INDENT - MARGIN) / frames.length), NARROWEST_CELL, WIDEST_CELL);
    extent.style.minWidth = `${gutter + INDENT + frames.length * cell + MARGIN}px`;
  }

  function applyFilter() {
    const isShown = rows.map(passesFilter);
    shownRows = [...rows.keys()].filter((row) => isShown[row]);
    lineOfRow = new Map(shownRows.map((row, line) => [row, line]));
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

  // The first and the last frame in which a shown row ticks, if any does.
  function spanOfRows() {
    const ticks = (frame) => countsByStep(frame.order).length > 0;
    return frames.some(ticks) ? [frames.find(ticks).number, frames.findLast(ticks).number] : null;
  }

  function scrollToFrame() {
    const x = INDENT + (state.frame - firstFrame) * cell;
    const room = scroller.clientWidth - gutter - MARGIN;
    const lookahead = Math.min(room / 4, 60);
    const nearest = clamp(scroller.scrollLeft, x + cell + lookahead - room, x - lookahead);
    // After a jump, what comes before the frame and what follows it are both of interest.
    scroller.scrollLeft = Math.abs(nearest - scroller.scrollLeft) > 2 * cell + lookahead ? x - room / 2 : nearest;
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
      frame: x < gutter ? undefined : frames[Math.floor((x - gutter - INDENT + scroller.scrollLeft) / cell)],
      row: y < HEAD ? undefined : shownRows[Math.floor((y - HEAD + scroller.scrollTop) / ROW)],
    };
  }

  function describe({frame, row}) {
    if (!frame) {
      return rows[row] ?? '';
    }
    if (row === undefined) {
      const notes = notesOf(frame).slice(0, 10).map((note) => note.text);
      return [`Frame ${frameAndTime(frame.number)}: ${counted(frame.count, 'tick')}`, ...notes].join('\n');
    }
    const tick = firstTickByRow(frame.order).get(row);
    return `${rows[row]}, frame ${frameAndTime(frame.number)}: ` +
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
        ...Object.keys(noteShapes).filter((kind) => kind !== 'finding' || data.findings.length > 0)
            .map((kind) => html('li', {}, noteIcon(kind), kind)),
        ...[...new Set(data.findings.filter(({links}) => links.length > 0).map(({code}) => code))]
            .map((code) => html('li', {}, icon(shapes.arrow, {class: `link current ${code}`}),
                                `${code}, from writer to reader`)));
  }

  showKey();
  scroller.addEventListener('scroll', draw);
  scroller.addEventListener('mousemove', (event) => (scroller.title = describe(under(event))));
  return {applyFilter, spanOfRows, layOut, scrollToFrame, stepRow, under, draw};
})();
