description: |
  Two pellets hit tree 1 in one frame. Even a sorted swap then takes a bystander. The cure is
  to drop repeated indices first, as Careful does.
frames: 1
x-trees: &trees {count: 4, removal: swap_descending}
actors:
  - name: Forest
    components:
      - {name: Careless, instances: *trees}
      - {name: Careful, instances: {<<: *trees, dedupe: true}}
events:
  - {frame: 1, do: destroy_instances, target: Forest.*, indices: [1, 1]}
expect:
  - {mesh: Forest.Careless, survivors: [0, 2], wrongly_removed: [3]}
  - {mesh: Forest.Careful, survivors: [0, 3, 2], wrongly_removed: []}
