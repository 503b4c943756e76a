
// The only code that changes `state`.

const frameInputs = document.querySelectorAll('.frame-slider, #frame-number');
let markedFrames = [];

function drawAll() {
  timeline.draw();
  orderTable.draw();
  meshViews.forEach((view) => view.draw());
}

// Keeps the frame and the filter in the address, so that a link shows what the reader sees.
// Browsers refuse very many changes in a row, as from a dragged slider, so those wait for a lull.
const writeAddress = (() => {
  const MOST_AT_ONCE = 40;
  const MOST_AT_ONCE_MS = 15000;
  let recent = [];
  let timer = 0;
  const write = () => {
    const filter = find('#filter').value.trim();
    history.replaceState(null, '', `#${new URLSearchParams({frame: state.frame, ...(filter && {filter})})}`);
  };
  return () => {
    clearTimeout(timer);
    recent = recent.filter((time) => performance.now() - time < MOST_AT_ONCE_MS);
    if (recent.length < MOST_AT_ONCE) {
      recent.push(performance.now());
      write();
    } else {
      timer = setTimeout(write, 400);
    }
  };
})();

// Shows the nearest frame that the page has.
function showFrame(number) {
  showIfOutside(number);
  state.frame = clamp(number, firstFrame, lastFrame);
  frameInputs.forEach((input) => (input.value = state.frame));
  timeline.scrollToFrame();
  drawAll();
}

function chooseFrame(number) {
  showFrame(Math.round(number));
  writeAddress();
}

const stepFrame = (distance) => chooseFrame(clamp(state.frame + distance, 1, data.overview.frames));

function chooseRow(row) {
  state.row = row;
  drawAll();
}

// Gives the frame to show: this one, unless nothing of that name has begun to tick or still does.
function applyFilter(frame = state.frame) {
  state.filter = find('#filter').value.trim().toLowerCase();
  timeline.applyFilter();
  meshViews.forEach((view) => view.applyFilter());
  markedFrames = frames.filter(isMark).map(({number}) => number);
  find('#next-mark').disabled = markedFrames.length === 0;
  const span = timeline.spanOfRows();
  showLife(span);
  return state.filter && span && !isAmong([span], frame) ? span[0] : frame;
}

function setFilter(text) {
  find('#filter').value = text;
  applyFilter();
  chooseRow(null);
  writeAddress();
}

const nextMark = () => markedFrames.find((number) => number > state.frame) ?? markedFrames[0];
const previousMark = () => markedFrames.findLast((number) => number < state.frame) ?? markedFrames.at(-1);

const pageKeys = new Map([
  ['ArrowLeft', () => stepFrame(-1)],
  ['ArrowRight', () => stepFrame(1)],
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
                         () => chooseFrame(frameNamed(input.value) ?? state.frame));
}
find('#frame-number').title = usesSeconds ? 'A frame, or a time such as 12s' : 'A frame';
find('#filter').addEventListener('input', () => chooseFrame(applyFilter()));
find('#previous').addEventListener('click', pageKeys.get('ArrowLeft'));
find('#next').addEventListener('click', pageKeys.get('ArrowRight'));
find('#next-mark').addEventListener('click', pageKeys.get('n'));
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

// As in #frame=22&filter=Hero.
function followAddress() {
  const named = new URLSearchParams(location.hash.slice(1));
  find('#filter').value = named.get('filter') ?? '';
  const firstWarning = frames.find(({notes}) => notes.some(({kind}) => kind === 'warning'))?.number;
  const opening = data.heading.sideBySide || !firstWarning ? data.opensAt : firstWarning;
  const usual = applyFilter(isOnPage(opening) ? opening : firstFrame);
  showFrame(frameNamed(named.get('frame') ?? '') ?? usual);
}

window.addEventListener('hashchange', followAddress);
showHeading();
followAddress();
// Drawing can bring a scroll bar, which takes some of the width.
window.dispatchEvent(new Event('resize'));
