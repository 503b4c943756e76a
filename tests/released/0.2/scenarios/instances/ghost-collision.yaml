description: |
  A swap that writes the array and does not update the transform moves only what is drawn. The
  felled tree still blocks the way, and the player walks through tree 3.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 4, removal: swap_descending, sync_transform: false}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, box: {min: [50, -1, -1], max: [150, 1, 1]}}
expect:
  - {mesh: Forest.Trees, survivors: [0, 3, 2], solid_not_drawn: [1], drawn_not_solid: [3]}
