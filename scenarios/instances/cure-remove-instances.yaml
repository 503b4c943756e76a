description: |
  Cure: drop repeated indices, and hand the engine the rest in one call, which sorts them. Price:
  each removal shifts the array, and no index may be kept for a later frame.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: remove_instances, dedupe: true}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1, 5]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 3, 4], wrongly_removed: [], missed: []}
