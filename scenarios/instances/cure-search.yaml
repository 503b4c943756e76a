description: |
  Cure: remember each position and search for it. Double hits and delays are all right. Price: a
  scan for each hit, and no two trees may stand on one spot.
frames: 2
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: search}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [4], delay_frames: 1}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1, 5]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 3], wrongly_removed: [], missed: []}
