description: |
  The cure for north-wood.yaml: hide a felled tree, and show it again when it regrows. No
  index ever changes, so the game's array stays right. The price is that all 500 entries are always
  sent for drawing.
duration: 60s
fps: 30
record: {detail: summary}
actors:
  - name: Wood
    components:
      - name: Trees
        instances:
          at: {csv: trees.csv}
          removal: scale_to_zero
          game_table: swap
          regrow_after: 10s
events:
  - {time: 0.5s, every: 0.5s, do: destroy_instances, target: Wood.Trees, random: {count: 1, seed: 1}}
  - {time: 5s, every: 5s, do: destroy_instances, target: Wood.Trees,
     sphere: {center: {random: {seed: 2}}, radius: 400}}
expect:
  - {mesh: Wood.Trees, wrongly_removed: none, missed: none, wrong_game_data: none}
  - {mesh: Wood.Trees, moved: 0, submitted: 500, out_of_range: 0}
