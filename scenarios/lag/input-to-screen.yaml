description: |
  The fault: two links each lose a frame, so the crosshair shows input that is two frames old.
  `ticksim explain --value screen` shows where. See input-to-screen-cured.
frames: 5
actors:
  - {name: PC, tick: {writes: input}}
  - {name: Pawn, tick: {group: PostPhysics, reads: input, writes: location}}
  - {name: Rig, tick: {group: DuringPhysics, reads: location, writes: view}}
  - {name: Crosshair, tick: {reads: view, writes: screen}}
expect:
  - {latency: {from: input, to: location}, max_frames: 0}
  - {latency: {from: input, to: screen}, max_frames: 2}
  - {finding: stale-read, names: [Rig, location]}
  - {finding: stale-read, names: [Crosshair, view]}
