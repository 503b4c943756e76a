description: |
  Cure: hide the tree, so that no index ever moves. Price: the array never shrinks, and a hidden
  tree is still submitted for drawing and still answers the overlap query in frame 2.
frames: 2
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: scale_to_zero}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
  - {frame: 2, do: destroy_instances, target: Forest.Trees, sphere: {center: [100, 0, 0], radius: 50}}
expect:
  - {mesh: Forest.Trees, survivors: [0, 2, 4, 5], hidden: [1, 3], wrongly_removed: []}
