frames: 1,000
delta_time: 0.1
actors:
  - name: Forest
    instances: {count: 5}
    after: Player
  - name: Enemy
    count: 3
    tick: {dependencies: [Forest], interval:0.5}
  - name: Camera
    tick:
    interval: 0.5
  - Player
events:
  - {frame: 1, destroy: Forest}
  - {frame: 1, do: destroy, target: Enemy}
  - {frame: 1, do: destroy, target: Forest, Camera}
