description: The cure for hidden-cycle. `tick_before_owner` turns the engine's own link off.
frames: 1
actors:
  - name: Drone
    tick: true
    components:
      - {name: Move, kind: movement, tick_before_owner: false, tick: {depends_on: self}}
expect:
  - {order: [Drone, Drone.Move]}
