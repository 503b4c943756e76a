name: Logging camp
description: |
  A second of a survival game. Woodcutters think on a staggered interval, the player fells a clump
  of trees and opens the map, and a fire clears the grass. The trace is folded to keep it short.
frames: 30
fps: 30
paused_intervals: run
pauses:
  - {from: 16, to: 20}
x-ui: &ui {group: PostUpdateWork, when_paused: true}
actors:
  - {name: Input, tick: {when_paused: true, high_priority: true}}
  - name: Player
    tick: {depends_on: Input}
    components:
      - {name: Axe, tick: {group: PostPhysics, depends_on: self}}
  - {name: Camera, tick: {group: PostPhysics, depends_on: Player.Axe}}
  - {name: Hud, tick: *ui}
  - {name: Map, tick: {<<: *ui, start_enabled: false}}
  - name: Woodcutter
    count: 6
    tick: {depends_on: self.Brain}
    components:
      - {name: Brain, tick: {group: PrePhysics, interval: 0.19, stagger_frames: 6}}
  - {name: Fire, placed: false, tick: {interval: 0.09}}
  - name: Forest
    components:
      - {name: Pines, instances: {grid: {size: [10, 10], spacing: 400}, removal: by_id}}
      - {name: Grass, instances: {grid: {size: [40, 40]}, removal: remove_instances}}
events:
  - frame: 8
    by: Player.Axe
    do: destroy_instances
    target: Forest.Pines
    sphere: {center: [800, 800, 0], radius: 400}
    delay_frames: 5 # The trees take a moment to fall.
  - {frame: 15, by: Input, do: enable_tick, target: Map}
  - {frame: 20, by: Map, do: disable_tick, target: self}
  - {frame: 22, by: Player, do: spawn, target: Fire}
  - {frame: 22, by: Fire, do: destroy_instances, target: Forest.Grass, box: {min: [0, 0, 0], max: [900, 900, 0]}}
expect:
  - {order: [Input, Player, Player.Axe, Camera, Hud]}
  - {order: [Woodcutter_3.Brain, Woodcutter_3]}
  - {tick: Woodcutter_*.Brain, max_per_frame: 2}
  - {tick: Woodcutter_*, never: {from: 16, to: 20}}
  - {tick: Map, frames: [15, 16, 17, 18, 19, 20]}
  - {mesh: Forest.Pines, survivors: 95}
  - {mesh: Forest.Grass, survivors: 1500}
  - {mesh: Forest.*, wrongly_removed: [], missed: []}
record: {detail: folded}
