description: |
  The cure for input-to-screen: each depends on the one whose value it reads, so no frame is lost.
frames: 5
actors:
  - {name: PC, tick: {writes: input}}
  - {name: Pawn, tick: {group: PostPhysics, reads: input, writes: location}}
  - {name: Rig, tick: {group: DuringPhysics, depends_on: Pawn, reads: location, writes: view}}
  - {name: Crosshair, tick: {depends_on: Rig, reads: view, writes: screen}}
expect:
  - {latency: {from: input, to: screen}, max_frames: 0}
