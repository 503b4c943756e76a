
// The only code that changes `state`.

const frameInputs = document.querySelectorAll('.frame-slider, #frame-number');
const markedFrames = frames.filter((frame) => frame.notes.length > 0).map((frame) => frame.number);

function drawAll() {
  timeline.draw();
  orderTable.draw();
  meshViews.forEach((view) => view.draw());
}

function chooseFrame(number) {
  state.frame = clamp(Math.round(number), firstFrame, lastFrame);
  frameInputs.forEach((input) => (input.value = state.frame));
  timeline.scrollToFrame();
  drawAll();
}

function chooseRow(row) {
  state.row = row;
  drawAll();
}

function applyFilter() {
  state.filter = find('#filter').value.trim().toLowerCase();
  timeline.applyFilter();
  meshViews.forEach((view) => view.applyFilter());
}

function setFilter(text) {
  find('#filter').value = text;
  applyFilter();
  chooseRow(null);
}

const nextMark = () => markedFrames.find((number) => number > state.frame) ?? markedFrames[0];
const previousMark = () => markedFrames.findLast((number) => number < state.frame) ?? markedFrames.at(-1);

const pageKeys = new Map([
  ['ArrowLeft', () => chooseFrame(state.frame - 1)],
  ['ArrowRight', () => chooseFrame(state.frame + 1)],
  ['n', () => chooseFrame(nextMark() ?? state.frame)],
  ['p', () => chooseFrame(previousMark() ?? state.frame)],
  ['/', () => find('#filter').focus()],
  ['Escape', () => setFilter('')],
]);
const timelineKeys = new Map([
  ...pageKeys,
  ['ArrowUp', () => chooseRow(timeline.stepRow(-1))],
  ['ArrowDown', () => chooseRow(timeline.stepRow(1))],
  ['Home', () => chooseFrame(firstFrame)],
  ['End', () => chooseFrame(lastFrame)],
]);
const focusTimeline = () => find('#timeline').focus();
const filterKeys = new Map([
  ['Enter', focusTimeline],
  ['Escape', () => {
    setFilter('');
    focusTimeline();
  }],
]);
const keysByElement = new Map([['timeline', timelineKeys], ['filter', filterKeys], ['frame-number', new Map()]]);

document.addEventListener('keydown', (event) => {
  const action = (keysByElement.get(event.target.id) ?? pageKeys).get(event.key);
  if (action && !event.ctrlKey && !event.altKey && !event.metaKey && !event.isComposing) {
    event.preventDefault();
    action();
  }
});

for (const input of frameInputs) {
  Object.assign(input, {min: firstFrame, max: lastFrame});
  // A number that is still being typed may be out of range, so it counts only when it is done.
  input.addEventListener(input.type === 'range' ? 'input' : 'change',
                         () => chooseFrame(input.value === '' ? state.frame : input.valueAsNumber));
}
find('#filter').addEventListener('input', () => {
  applyFilter();
  drawAll();
});
find('#previous').addEventListener('click', pageKeys.get('ArrowLeft'));
find('#next').addEventListener('click', pageKeys.get('ArrowRight'));
find('#next-mark').addEventListener('click', pageKeys.get('n'));
find('#next-mark').disabled = markedFrames.length === 0;
find('#timeline svg').addEventListener('click', (event) => {
  const {frame, row} = timeline.under(event);
  state.row = row ?? null;
  chooseFrame(frame?.number ?? state.frame);
});
find('#overview svg').addEventListener('click', (event) => {
  const {left, width} = event.currentTarget.getBoundingClientRect();
  chooseFrame(Math.ceil((event.clientX - left) / width * data.overview.frames));
});
window.addEventListener('resize', () => {
  timeline.layOut();
  drawAll();
});

// The address may name a frame. Otherwise the page opens where something went wrong, if anywhere.
function openingFrame() {
  const named = /^#frame=(\d+)$/.exec(location.hash);
  if (named) {
    return Number(named[1]);
  }
  const sides = data.heading.sideBySide;
  if (sides) {
    return sides.frame ?? lastFrame;
  }
  return frames.find((frame) => hasNote(frame, 'warning'))?.number ?? firstFrame;
}

window.addEventListener('hashchange', () => chooseFrame(openingFrame()));
showHeading();
applyFilter();
chooseFrame(openingFrame());
// Drawing can bring a scroll bar, which takes some of the width.
window.dispatchEvent(new Event('resize'));
