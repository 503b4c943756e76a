description: |
  The fault: two hits in one frame read indices 1 and 3. Removing the first shifts the array, so
  index 3 now holds tree 4. The other files here show each cure and its price.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: naive}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 3, 5], wrongly_removed: [4], missed: [3]}
