
// Which of lint's findings hold in a frame. Each finding, and each of its links from a writer to a
// reader, has its frames as a list of [first, last].

const isAmong = (ranges, number) => ranges.some(([first, last]) => first <= number && number <= last);

const findingsIn = remembered((number) => data.findings.filter(({ranges}) => isAmong(ranges, number)));

const linksIn = remembered((number) => findingsIn(number).flatMap(({code, links}) =>
  links.filter(({ranges}) => isAmong(ranges, number)).map((link) => ({...link, code}))));

const findingNote = ({code, text}) => ({kind: 'finding', text: `${text} [${code}]`});

// A frame's events and warnings, and its findings in the same form.
const notesOf = (frame) => [...frame.notes, ...findingsIn(frame.number).map(findingNote)];
const hasNote = (frame, kind) => notesOf(frame).some((note) => note.kind === kind);

// A finding that holds for a stretch of frames is a mark only where the stretch starts.
const startsFinding = (number) =>
  findingsIn(number).some((finding) => number === firstFrame || !isAmong(finding.ranges, number - 1));
