description: |
  Cure: drop repeated indices, and swap from the highest index down. Price: no index may be kept
  for a later frame, and only the transform moves, so it is not for a mesh with custom data.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: swap_descending, dedupe: true}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1, 5]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 3, 4], wrongly_removed: [], missed: []}
