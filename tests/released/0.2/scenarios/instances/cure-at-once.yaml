description: |
  Cure: remove inside each hit, so that the next one reads a fresh index. Price: every removal
  shifts the rest of the array, and a query that returns several indices is still wrong.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: naive}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1], immediate: true}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3], immediate: true}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 4, 5], wrongly_removed: []}
