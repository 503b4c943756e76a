description: |
  Cure: give each tree an id, and look its index up when it goes. Double hits, delays and regrowth
  are all right. Price: the game keeps a map from id to index, and updates it on every swap.
frames: 4
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: by_id, custom_data: true}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [3]}
  - {frame: 2, do: destroy_instances, target: Forest.Trees, ids: [4], delay_frames: 2}
  - {frame: 3, do: destroy_instances, target: Forest.Trees, ids: [0]}
  - {frame: 3, do: add_instances, target: Forest.Trees, count: 1}
expect:
  - {mesh: Forest.Trees, survivors: [2, 5, 6], wrongly_removed: [], missed: [], wrong_custom_data: []}
