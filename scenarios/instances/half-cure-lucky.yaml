description: |
  Half a cure that looks whole: two axes strike in one frame, and the sorted swap takes the right
  trees. It goes wrong on the day that both hit the same tree, which ticksim finds by itself.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: swap_descending}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 4, 5], wrongly_removed: []}
  - {finding: removal-by-luck}
