
// The parts of the page that never change.

function showTitle({file, name, description, verdict}) {
  document.title = `${verdict ? 'Failed: ' : ''}${name || file} · ticksim`;
  find('#title').append(name || file);
  find('#facts').append([
    name && file,
    counted(data.overview.frames, 'frame'),
    data.overview.mostTicks && `at most ${counted(data.overview.mostTicks, 'tick')} in a frame`,
  ].filter(Boolean).join(' · '));
  find('#description').append(description.join(' '));
}

function sideBySideRow({mark, golden, run}) {
  if (mark === 'skipped') {
    return html('tr', {class: mark}, html('td', {colspan: 7}, golden[1]));
  }
  const cells = ([place, subject, detail], side) => {
    const shade = subject ? side : '';
    return [
      html('td', {class: `number ${shade}`}, place),
      html('td', {class: shade}, subject),
      html('td', {class: shade}, detail),
    ];
  };
  return html('tr', {class: mark}, ...cells(golden, 'golden'), ...cells(run, 'run'),
              html('td', {}, mark === 'same' ? '' : mark));
}

function showFailure({verdict, differences, acceptCommand, sideBySide}) {
  if (!verdict) {
    return;
  }
  reveal('#failure');
  find('#verdict').append(verdict);
  find('#verdict').after(find('#messages'));
  replaceAll(find('#differences'), differences.map((line) => html('li', {}, line)));
  find('#differences').hidden = differences.length === 0;
  find('#accept').hidden = !acceptCommand;
  find('#accept code').append(acceptCommand);
  if (sideBySide) {
    reveal('#sides');
    find('#sides-title').append(
        `First divergence: ${sideBySide.frame ? `frame ${sideBySide.frame}` : 'the end of the run'}`);
    replaceAll(find('#sides tbody'), sideBySide.rows.map(sideBySideRow));
  }
}

function showMessages({messages, messagesLeftOut}) {
  const countOf = (kind) => messages.filter((message) => message.kind === kind).length;
  const summary = ['error', 'warning'].filter(countOf).map((kind) => counted(countOf(kind), kind));
  if (messagesLeftOut > 0) {
    summary.push(`${commas(messagesLeftOut)} more not shown`);
  }
  const box = find('#messages');
  box.hidden = messages.length === 0;
  box.open = countOf('error') > 0 || messages.length <= 3;
  find('#messages summary').append(summary.join(', '));
  replaceAll(find('#messages ul'), messages.map(({kind, place, text, help}) =>
    html('li', {class: kind}, html('b', {}, kind), ' ', html('span', {class: 'quiet'}, place), ' ',
         text, html('div', {class: 'quiet'}, help))));
}

// Offers the busiest frame if that is out of sight, or else the frames that come next.
function showWindow({frames: total, busiestFrame}) {
  if (frames.length === total) {
    return;
  }
  const isBusiestShown = firstFrame <= busiestFrame && busiestFrame <= lastFrame;
  const next = lastFrame < total ? lastFrame + 1 : 1;
  const from = isBusiestShown ? next : Math.max(1, busiestFrame - (frames.length >> 1));
  const to = Math.min(total, from + frames.length - 1);
  reveal('#window', html('b', {}, `Frames ${firstFrame} to ${lastFrame} of ${total}.`),
         ' To see others, run with ', html('code', {}, `--format html --window ${from}-${to}`));
}

function showOverview({frames: total, framesPerBar, bars, busiestFrame, mostTicks}) {
  const fewEnoughToSeeAtOnce = 100;
  if (frames.length === total && total <= fewEnoughToSeeAtOnce) {
    return;
  }
  reveal('#overview');
  const top = Math.max(1, mostTicks);
  const outline = bars.map((count, bar) => `V${-count / top}H${Math.min(total, (bar + 1) * framesPerBar)}`);
  filled(find('#overview svg'), {viewBox: `0 -1.1 ${total} 1.1`}, [
    frames.length === total ? '' :
        svg('rect', {class: 'window', x: firstFrame - 1, y: -1.1, width: frames.length, height: 1.1}),
    svg('path', {class: 'bars', d: `M0 0${outline.join('')}V0z`}),
  ]);
  find('#overview-caption').append(
      `Ticks per frame over the whole run. The busiest is frame ${busiestFrame}, with ${commas(mostTicks)}.`);
}

function showHeading() {
  showTitle(data.heading);
  showFailure(data.heading);
  showMessages(data.heading);
  showWindow(data.overview);
  showOverview(data.overview);
}
