
// One frame's ticks in order, each with what it waited for, and the events between them.
const orderTable = (() => {
  const BATCH = 100;
  const body = find('#order tbody');
  const more = find('#more');
  let limit = BATCH;

  const reasonsByRow = remembered((plan) => new Map(plans[plan].map(([row, ...lines]) => [row, lines])));

  const wideRow = (kind, ...content) =>
    html('tr', {class: kind}, html('td'), html('td', {colspan: 3}, ...content));
  const noteRow = ({kind, text}) => wideRow(kind, noteIcon(kind), text);
  const reasonRow = ([kind, text]) => wideRow(kind, '↳ ', kind.includes('hidden') ? hiddenBadge() : '', text);

  function tickRows({place, row, step, dt}, frame) {
    const lines = reasonsByRow(frame.plan).get(row) ?? [];
    return [
      html('tr', {class: row === state.row ? 'tick chosen' : 'tick'},
           html('td', {class: 'number'}, String(place + 1)), html('td', {}, rows[row]),
           html('td', {class: 'group'}, stepIcon(step), steps[step].name),
           html('td', {class: 'number'}, dt)),
      ...lines.map((line) => reasonLines[line]).map(reasonRow),
      ...linksIn(frame.number).filter((link) => link.reader === row).map(({code, writer, value}) =>
        wideRow('finding', `↳ ${code}: ${value}, written by ${rows[writer]}`)),
    ];
  }

  function fill() {
    const frame = frameAt(state.frame);
    const notes = notesOf(frame);
    const events = notes.filter((note) => note.kind === 'event');

    // A tick with an event inside it is always listed, so that the event stands under it.
    const placesOfEvents = new Set(events.filter((event) => event.inside).map((event) => event.after - 1));
    const ticks = [...ticksOf(frame.order)]
        .filter((tick) => passesFilter(rows[tick.row]) || placesOfEvents.has(tick.place));
    const chosen = ticks.findIndex((tick) => tick.row === state.row);
    const start = chosen >= limit ? chosen - 10 : 0;

    const table = notes.filter((note) => note.kind !== 'event').map(noteRow);
    let listed = 0;
    let passedOver = 0;
    const closeGap = () => {
      if (passedOver > 0) {
        table.push(wideRow('empty', `${counted(passedOver, 'tick')} not listed`));
      }
      passedOver = 0;
    };
    ticks.forEach((tick, index) => {
      while (events[0]?.after <= tick.place) {
        closeGap();
        table.push(noteRow(events.shift()));
      }
      if ((start <= index && index < start + limit) || placesOfEvents.has(tick.place)) {
        closeGap();
        table.push(tickRows(tick, frame));
        ++listed;
      } else {
        ++passedOver;
      }
    });
    closeGap();
    table.push(events.map(noteRow));
    if (ticks.length === 0) {
      table.push(wideRow('empty', frame.count === 0 ? 'Nothing ticks.' : 'No tick passes the filter.'));
    }
    const missing = frame.count - orders[frame.order].length / 4;
    if (missing > 0) {
      table.push(wideRow('empty', `${counted(missing, 'tick')} did not fit on this page`));
    }
    replaceAll(body, table.flat());
    more.hidden = listed === ticks.length;
    more.textContent = `Show more (${commas(ticks.length - listed)} not listed)`;
  }

  function draw() {
    const {number, realTime, time, delta, paused, count} = frameAt(state.frame);
    const facts = [
      realTime && `at ${realTime}`, paused && 'paused', counted(count, 'tick'),
      `${realTime ? 'game time' : 'time'} ${time}`, `delta ${delta}`,
    ];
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
