description: |
  Rider and Horse wait for each other. The engine ignores the link that closes the cycle, and
  which one that is depends on luck. From frame 3 the cure holds: one link is removed.
frames: 3
actors:
  - {name: Rider, tick: {depends_on: Horse}}
  - {name: Horse, tick: {depends_on: Rider}}
events:
  - {frame: 3, do: remove_dependency, target: Horse, depends_on: Rider}
expect:
  - {order: [Horse, Rider], allow_luck: true}
  - {order: [Horse, Rider], frame: 3}
  - {finding: cycle}
