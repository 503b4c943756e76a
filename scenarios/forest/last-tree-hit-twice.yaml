description: |
  Two axes hit the last tree in one frame. RemoveInstances finds both indices in range, removes the
  first, and then meets the second past the end. 5.8 ignores that; 5.6 stops on an assertion.
frames: 1
engine: "5.6"
actors:
  - name: Forest
    components:
      - {name: Trees, instances: {count: 5, removal: remove_instances, hierarchical: true}}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [4]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [4]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 1, 2, 3], out_of_range: 1}
  - {finding: wrong-removal}
