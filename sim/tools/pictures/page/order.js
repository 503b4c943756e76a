
// One frame's ticks in order, each with what it waited for, and the events between them.
const orderTable = (() => {
  const BATCH = 100;
  const body = find('#order tbody');
  const more = find('#more');
  let limit = BATCH;
  let start = 0;

  const reasonsByRow = remembered((plan) => new Map(plans[plan].map(([row, ...lines]) => [row, lines])));

  const wideRow = (kind, ...content) =>
    html('tr', {class: kind}, html('td'), html('td', {colspan: 3}, ...content));
  const noteRow = ({kind, text}) => wideRow(kind, noteIcon(kind), text);

  function tickRows({place, row, step, dt}, frame) {
    const lines = reasonsByRow(frame.plan).get(row) ?? [];
    return [
      html('tr', {class: row === state.row ? 'tick chosen' : 'tick'},
           html('td', {class: 'number'}, String(place + 1)), html('td', {}, rows[row]),
           html('td', {class: 'group'}, stepIcon(step), steps[step].name),
           html('td', {class: 'number'}, dt)),
      ...lines.map((line) => reasonLines[line]).map(([kind, text]) => wideRow(kind, `↳ ${text}`)),
    ];
  }

  function fill() {
    const frame = frameAt(state.frame);
    const ticks = [...ticksOf(frame.order)].filter((tick) => passesFilter(rows[tick.row]));
    const chosen = ticks.findIndex((tick) => tick.row === state.row);
    start = chosen >= limit ? chosen - 10 : 0;
    const listed = ticks.slice(start, start + limit);
    const notes = frame.notes.filter((note) => passesFilter(note.text));
    const events = notes.filter((note) => note.kind === 'event');

    const table = notes.filter((note) => note.kind === 'warning').map(noteRow);
    if (start > 0) {
      table.push(wideRow('empty', `${counted(start, 'earlier tick')} not listed`));
    }
    for (const tick of listed) {
      while (events[0]?.after <= tick.place) {
        table.push(noteRow(events.shift()));
      }
      table.push(tickRows(tick, frame));
    }
    table.push(events.map(noteRow));
    if (ticks.length === 0) {
      table.push(wideRow('empty', frame.count === 0 ? 'Nothing ticks.' : 'No tick passes the filter.'));
    }
    const missing = frame.count - orders[frame.order].length / 4;
    if (missing > 0) {
      table.push(wideRow('empty', `${counted(missing, 'tick')} did not fit on this page`));
    }
    replaceAll(body, table.flat());
    more.hidden = listed.length === ticks.length;
    more.textContent = `Show more (${commas(ticks.length - listed.length)} not listed)`;
  }

  function draw() {
    const {number, time, delta, paused, count} = frameAt(state.frame);
    const facts = [paused && 'paused', counted(count, 'tick'), `time ${time}`, `delta ${delta}`];
    find('#order-title').replaceChildren(
        `Frame ${number} `, html('span', {class: 'quiet'}, facts.filter(Boolean).join(' · ')));
    limit = BATCH;
    fill();
    const [pane, chosen] = [find('#order'), find('#order .chosen')];
    if (chosen) {
      pane.scrollTop = chosen.offsetTop - pane.clientHeight / 2;
    }
  }

  more.addEventListener('click', () => {
    limit *= 4;
    fill();
  });
  return {draw};
})();
