
// The parts of the page above the pictures.

function showTitle({file, name, description, options, verdict}) {
  document.title = `${verdict ? 'Failed: ' : ''}${name || file} · ticksim`;
  find('#title').append(name || file);
  find('#facts').append([
    name && file,
    options && `with ${options}`,
    counted(data.overview.frames, 'frame'),
    data.overview.mostTicks && `at most ${counted(data.overview.mostTicks, 'tick')} in a frame`,
    data.isShuffled && "findings about order show only without --shuffle",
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

// Lint's findings. Each links to its first frame, or to its first on this page.
function showFindings({findings, findingCount}) {
  const box = find('#findings');
  box.hidden = findings.length === 0;
  box.open = findings.length <= 3;
  find('#findings summary').append(
      `${counted(findingCount, 'finding')} of lint`,
      findings.length < findingCount ? `, the first ${findings.length} shown` : '',
      html('span', {class: 'quiet'}, ' · ticksim lint says how to mend each'));
  replaceAll(find('#findings ul'), findings.map(({code, kind, place, text, when, ranges}) => {
    const here = ranges.find(([first, last]) => first <= lastFrame && firstFrame <= last);
    const frame = here ? Math.max(here[0], firstFrame) : ranges[0]?.[0];
    return html('li', {class: kind}, html('b', {}, code), ' ', html('span', {class: 'quiet'}, place), ' ',
                text, ' ', when && html('a', {href: `#frame=${frame}`}, when));
  }));
}

const hiddenBadge = () => html('span', {class: 'badge', title: 'The engine adds this edge itself'}, 'hidden');

function showDroppedEdges({droppedEdges, droppedEdgeCount}) {
  find('#dropped').hidden = droppedEdges.length === 0;
  find('#dropped summary').append(
      `${commas(droppedEdgeCount)} dropped ${droppedEdgeCount === 1 ? 'dependency' : 'dependencies'}`,
      droppedEdges.length < droppedEdgeCount ? `, the first ${droppedEdges.length} shown` : '');
  replaceAll(find('#dropped ul'),
             droppedEdges.map(({hidden, text}) => html('li', {}, hidden ? hiddenBadge() : '', text)));
}

// The options for a page like this one that starts at this frame.
function optionsForWindow(from) {
  const to = Math.min(data.overview.frames, from + frames.length - 1);
  return html('code', {}, `${data.heading.options} --format html --window ${from}-${to}`.trim());
}

const optionsToSee = (frame) => optionsForWindow(Math.max(1, frame - Math.min(60, frames.length >> 1)));

// Offers a fault that is out of sight, or else the busiest frame, or else the frames that come next.
function showWindow({frames: total, busiestFrame, faultFrames}) {
  if (frames.length === total) {
    return;
  }
  const fault = faultFrames.find((frame) => !isOnPage(frame));
  reveal('#window', html('b', {}, `Frames ${firstFrame} to ${lastFrame} of ${total}.`));
  if (fault) {
    reveal('#window', ` Frame ${fault} has a fault. To see it, run with `, optionsToSee(fault));
  } else {
    reveal('#window', ' To see others, run with ', isOnPage(busiestFrame) ?
        optionsForWindow(lastFrame < total ? lastFrame + 1 : 1) : optionsToSee(busiestFrame));
  }
}

// Says so if the frame that was asked for is not the one shown.
function showIfOutside(frame) {
  const notice = find('#outside');
  notice.hidden = isOnPage(frame);
  if (frame < 1 || frame > data.overview.frames) {
    notice.replaceChildren(`There is no frame ${frame}: the run has ${counted(data.overview.frames, 'frame')}.`);
  } else {
    notice.replaceChildren(`Frame ${frame} is not on this page, which holds frames ${firstFrame} to ${lastFrame}. `,
                           'To see it, run with ', optionsToSee(frame));
  }
}

function showOverview({frames: total, framesPerBar, bars, busiestFrame, mostTicks, faultFrames}) {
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
    svg('path', {class: 'faults', d: faultFrames.map((frame) => `M${frame - 0.5} 0V-1.1`).join('')}),
  ]);
  find('#overview-caption').append(
      `Ticks per frame over the whole run. The busiest is frame ${busiestFrame}, with ${commas(mostTicks)}.`,
      faultFrames.length > 0 ? ' Red lines are warnings and failed expectations.' : '');
}

function showHeading() {
  showTitle(data.heading);
  showFailure(data.heading);
  showMessages(data.heading);
  showFindings(data);
  showDroppedEdges(data);
  showWindow(data.overview);
  showOverview(data.overview);
}
