description: |
  Half a cure: searching by position makes frame 1 right. But two trees on one spot cannot be told
  apart, as frame 2 shows.
frames: 2
actors:
  - name: Forest
    components:
      - name: Trees
        instances:
          at: [[0, 0, 0], [100, 0, 0], [200, 0, 0], [300, 0, 0], [400, 0, 0], [400, 0, 0]]
          removal: search
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
  - {frame: 2, do: destroy_instances, target: Forest.Trees, ids: [5]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 5], wrongly_removed: [4], missed: [5]}
  - {finding: wrong-removal}
