description: Frames that repeat earlier ones, and runs of ids.
frames: 12
pauses: [{from: 5, to: 6}]
actors:
  - {name: Villager, count: 4, tick: true}
  - {name: Menu, tick: {when_paused: true}}
  - {name: Forest, components: [{name: Trees, instances: {count: 40, removal: naive}}]}
events:
  - {frame: 3, do: destroy_instances, target: Forest.Trees, indices: [10, 11, 12, 13, 30]}
record: {detail: folded, frames: [{from: 1, to: 9}, 12]}
