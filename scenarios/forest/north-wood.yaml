description: |
  A minute in a wood of 500 trees from a spreadsheet. A woodcutter fells one every half second and a
  grenade lands every five; each tree regrows after ten. The game keeps each tree's health in an
  array by index, and closes a gap in it with RemoveAtSwap while the mesh shifts. Most trees
  end with another's health, and the blasts take bystanders. `ticksim compare` finds the cure.
duration: 60s
fps: 30
record: {detail: summary}
actors:
  - name: Wood
    components:
      - name: Trees
        instances:
          at: {csv: trees.csv}
          removal: naive
          game_table: swap
          regrow_after: 10s
events:
  - {time: 0.5s, every: 0.5s, do: destroy_instances, target: Wood.Trees, random: {count: 1, seed: 1}}
  - {time: 5s, every: 5s, do: destroy_instances, target: Wood.Trees,
     sphere: {center: {random: {seed: 2}}, radius: 400}}
expect:
  - {mesh: Wood.Trees, wrongly_removed: {min: 1}, wrong_game_data: {min: 250}}
  - {finding: wrong-removal}
  - {finding: index-out-of-range}
