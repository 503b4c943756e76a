description: |
  The fault: a Delay of 0 is meant to wait a frame, until the door's state has replicated. Started in
  the actor's own tick it resumes in the same frame, right after that tick. See delay-zero-cured.
frames: 3
actors:
  - {name: Door, tick: true, delays: [{name: WaitAFrame, duration: 0}]}
events:
  - {frame: 1, by: Door, do: Delay, target: "Door:WaitAFrame"}
expect:
  - {tick: "Door:WaitAFrame", frames: [1]}
  - {order: [Door, "Door:WaitAFrame"], frame: 1}
