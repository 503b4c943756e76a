description: The camera follows the player; one blast is meant to fell trees 1 and 3.
frames: 3
actors:
  - {name: Camera, tick: {depends_on: Player}}
  - {name: Player, tick: true}
  - name: Forest
    components:
      - {name: Trees, instances: {count: 5, removal: naive}}
events:
  - {frame: 2, by: Player, do: destroy_instances, target: Forest.Trees, indices: [1, 3]}
expect:
  - {order: [Player, Camera]}
  - {mesh: Forest.Trees, survivors: [0, 2, 3], wrongly_removed: [4], missed: [3]}
