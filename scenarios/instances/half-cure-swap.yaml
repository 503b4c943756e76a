description: |
  Half a cure: copy the last transform over the gap and drop the last entry, which shifts nothing.
  But tree 5 has moved to index 1 by the time its own index comes up, and tree 4 goes for it.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: swap}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1, 5]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 5, 2, 3], wrongly_removed: [4], missed: [5]}
  - {finding: index-out-of-range}
  - {finding: wrong-removal}
