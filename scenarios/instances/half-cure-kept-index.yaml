description: |
  Half a cure: one RemoveInstances call makes frame 1 right. But an index that is kept across
  frames, here for a falling animation, still goes stale.
frames: 4
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: remove_instances}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
  - {frame: 2, do: destroy_instances, target: Forest.Trees, ids: [4], delay_frames: 2}
  - {frame: 3, do: destroy_instances, target: Forest.Trees, ids: [0]}
expect:
  - {mesh: Forest.Trees, survivors: [2, 4], wrongly_removed: [5], missed: [4]}
  - {finding: wrong-removal}
