description: |
  The game finds a tree's index in an array of its own, which swaps where the mesh shifts.
  After tree 1 has gone, the array has tree 5 at index 1, where the mesh has tree 2.
frames: 2
actors:
  - name: Forest
    components:
      - {name: Trees, instances: {count: 6, removal: naive, game_table: swap}}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, handles: [1]}
  - {frame: 2, do: destroy_instances, target: Forest.Trees, handles: [5]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 3, 4, 5], wrongly_removed: [2], missed: [5]}
  - {mesh: Forest.Trees, wrong_game_data: [3, 4, 5]}
