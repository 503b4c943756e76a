// Which of lint's findings hold in a frame. Each finding, and each of its links from a writer to a
// reader, has its frames as a list of [first, last].

const isAmong = (ranges, number) => ranges.some(([first, last]) => first <= number && number <= last);

const findingsIn = remembered((number) => data.findings.filter(({ranges}) => isAmong(ranges, number)));

const linksIn = remembered((number) => findingsIn(number).flatMap(({code, links}) =>
  links.filter(({ranges}) => isAmong(ranges, number)).map((link) => ({...link, code}))));

// Its words are about the whole run, and stand once, above. A frame only points to them.
const findingNote = (finding) => ({kind: 'finding', text: `${finding.code}, ${finding.place}`, finding});

const isFindingShown = remembered((filter) => remembered(({code, text, names, links}) => filter === '' ||
  [code, text, ...names, ...links.flatMap(({writer, reader}) => [rows[writer], rows[reader]])].some(passesFilter)));

// A frame's events and warnings, and its findings in the same form: those that pass the filter.
const notesOf = (frame) => [
  ...frame.notes.filter((note) => passesFilter(note.text)),
  ...findingsIn(frame.number).filter(isFindingShown(state.filter)).map(findingNote),
];
const hasNote = (frame, kind) => notesOf(frame).some((note) => note.kind === kind);

// A pause, or a finding that holds for a stretch of frames, is a mark only where it starts.
function isMark(frame) {
  const before = frameAt(frame.number - 1);
  return (frame.paused && !before?.paused) ||
      notesOf(frame).some(({finding}) => !finding || !before || !isAmong(finding.ranges, before.number));
}
