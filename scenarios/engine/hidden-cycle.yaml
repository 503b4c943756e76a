description: |
  The fault: the drone steers in its own tick, so its movement is told to wait for it. But an actor
  already waits for its movement component. That is a cycle, and here the link that gives way
  is the one that was written. See hidden-cycle-cured.
frames: 1
actors:
  - name: Drone
    tick: true
    components:
      - {name: Move, kind: movement, tick: {depends_on: self}}
expect:
  - {order: [Drone.Move, Drone], allow_luck: true}
  - {finding: cycle, names: Drone}
