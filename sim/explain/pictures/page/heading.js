
// The parts of the page above the pictures.

function showTitle({file, name, description, options, verdict}) {
  document.title = `${verdict ? 'Failed: ' : ''}${name || file} · ticksim`;
  find('#title').append(name || file);
  find('#facts').append([
    name && file,
    options && `with ${options}`,
    counted(data.overview.frames, 'frame'),
    usesSeconds && seconds(data.overview.barStarts.at(-1)),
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

function titleOfDivergence({frame, isSummary}) {
  if (!frame) {
    return isSummary ? 'A summary cannot tell in which frame the run first differs' :
                       'First divergence: the end of the run';
  }
  const named = frame <= data.overview.frames ? frameAndTime(frame) : frame;
  return isSummary && frame > 1 ? `First divergence: frame ${named} or earlier; a summary cannot tell more` :
                                  `First divergence: frame ${named}`;
}

function showFailure({verdict, failsForFindings, differences, acceptCommand, sideBySide}) {
  if (!verdict) {
    return;
  }
  reveal('#failure');
  find('#verdict').append(verdict);
  find('#verdict').after(find('#messages'), failsForFindings ? find('#findings') : '');
  replaceAll(find('#differences'), differences.map((line) => html('li', {}, line)));
  find('#differences').hidden = differences.length === 0;
  find('#accept').hidden = !acceptCommand;
  find('#accept code').append(acceptCommand);
  if (sideBySide) {
    reveal('#sides');
    find('#sides-title').append(titleOfDivergence(sideBySide));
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

// What the timeline leaves out of a finding, if anything.
function unmarkedOf({ranges, frameCount, links, pairCount, alike}) {
  const marked = ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const readers = new Set(links.map(({reader}) => reader)).size;
  return [
    marked < frameCount && `only the first ${commas(marked)} of its ${commas(frameCount)} frames are marked`,
    pairCount > 0 && readers < alike && `only ${commas(readers)} of the ${commas(alike)} have arrows`,
  ];
}

// As lint prints it. It links to its first frame, or to its first on this page.
function findingItem(finding) {
  const {code, kind, place, text, notes, help, alike, isExpected, when, ranges} = finding;
  const here = ranges.find(([first, last]) => first <= lastFrame && firstFrame <= last);
  const frame = here ? Math.max(here[0], firstFrame) : ranges[0]?.[0];
  const start = when && usesSeconds ? ` (from ${seconds(startOf(ranges[0][0]))})` : '';
  const remarks = [...notes, isExpected && 'the scenario expects this', ...unmarkedOf(finding)];
  return html('li', {class: kind},
      html('b', {}, code), ' ', html('span', {class: 'quiet'}, place), ' ', text, ' ',
      when && html('a', {href: `#frame=${frame}`}, when + start), alike > 1 ? `; ${commas(alike)} alike` : '',
      ...remarks.filter(Boolean).map((remark) => html('div', {class: 'remark quiet'}, remark)),
      help && html('div', {class: 'remark help'}, `help: ${help}`));
}

function showFindings({findings, findingCount, heading}) {
  const box = find('#findings');
  box.hidden = findings.length === 0;
  box.open = findings.length <= 3 || heading.failsForFindings;
  find('#findings summary').append(
      `${counted(findingCount, 'finding')} of lint`,
      findings.length < findingCount ? `, the first ${findings.length} shown and marked` : '');
  const errorsFirst = (a, b) => (b.kind === 'error') - (a.kind === 'error');
  replaceAll(find('#findings ul'), [...findings].sort(errorsFirst).map(findingItem));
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
  const times = usesSeconds ? `, ${seconds(startOf(firstFrame))} to ${seconds(startOf(lastFrame + 1))}` : '';
  reveal('#window', html('b', {}, `Frames ${firstFrame} to ${lastFrame} of ${total}${times}.`));
  if (fault) {
    reveal('#window', ` Frame ${frameAndTime(fault)} has a fault. To see it, run with `, optionsToSee(fault));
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
    notice.replaceChildren(`Frame ${frameAndTime(frame)} is not on this page, which holds frames ${firstFrame} to ${lastFrame}. `,
                           'To see it, run with ', optionsToSee(frame));
  }
}

// Says when the filtered names tick, unless that is throughout the page. `span` is [first, last].
function showLife(span) {
  const notice = find('#life');
  const elsewhere = data.overview.lives.filter(([name]) => passesFilter(name));
  const whole = ([name]) => name.toLowerCase() === state.filter;
  const life = elsewhere.find(whole) ?? (span ? null : elsewhere[0]);
  notice.hidden = !state.filter || (!life && span?.[0] === firstFrame && span?.[1] === lastFrame);
  if (life) {
    const [name, from, to] = life;
    notice.replaceChildren(`${name} lives from frame ${frameAndTime(from)} to ${frameAndTime(to)}, ` +
                           'which is not on this page. To see it, run with ', optionsToSee(from));
  } else if (span) {
    const link = (frame) => html('a', {href: `#${new URLSearchParams({frame, filter: find('#filter').value})}`},
                                 frameAndTime(frame));
    notice.replaceChildren(`${find('#filter').value.trim()} ticks from frame `, link(span[0]), ' to ', link(span[1]), '.');
  } else {
    notice.replaceChildren('Nothing of this name ticks on this page.');
  }
}

function showOverview({frames: total, framesPerBar, bars, busiestFrame, mostTicks, faultFrames, paused}) {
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
    ...paused.map(([first, last]) =>
      svg('rect', {class: 'pause', x: first - 1, y: -1.1, width: last - first + 1, height: 1.1})),
    svg('path', {class: 'bars', d: `M0 0${outline.join('')}V0z`}),
    svg('path', {class: 'faults', d: faultFrames.map((frame) => `M${frame - 0.5} 0V-1.1`).join('')}),
  ]);
  find('#overview-axis').append(...[0, 1, 2, 3, 4].map((quarter) => {
    const frame = 1 + Math.round(total * quarter / 4);
    return html('span', {}, usesSeconds ? seconds(startOf(frame)) : String(Math.max(1, frame - 1)));
  }));
  find('#overview-caption').append(
      'Ticks per frame over the whole run.',
      mostTicks > 0 ? ` The busiest is frame ${frameAndTime(busiestFrame)}, with ${commas(mostTicks)}.` : '',
      paused.length > 0 ? ' Pauses are shaded.' : '',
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
