description: |
  A hierarchical mesh fills a gap with its last entry and shifts nothing. The same naive code
  is then right for trees 1 and 3, and the fault hides until a hit includes the last tree.
frames: 1
x-foliage: &foliage {count: 6, removal: naive, hierarchical: true}
actors:
  - name: Forest
    components:
      - {name: Lucky, instances: *foliage}
      - {name: Unlucky, instances: *foliage}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Lucky, indices: [1, 3]}
  - {frame: 1, do: destroy_instances, target: Forest.Unlucky, indices: [1, 5]}
expect:
  - {mesh: Forest.Lucky, survivors: [0, 5, 2, 4], missed: []}
  - {mesh: Forest.Unlucky, survivors: [0, 5, 2, 3, 4], missed: [5]}
  - {finding: index-out-of-range, names: Forest.Unlucky}
  - {finding: removal-by-luck, names: Forest.Lucky}
