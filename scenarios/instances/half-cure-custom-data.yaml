description: |
  Half a cure: swapping from the highest index down takes the right trees. But only the transform
  moves, so tree 4 now wears tree 1's custom data.
frames: 1
actors:
  - name: Forest
    components:
      - name: Trees
        instances: {count: 6, removal: swap_descending, custom_data: true}
events:
  - {frame: 1, do: destroy_instances, target: Forest.Trees, ids: [1, 5]}
expect:
  - {mesh: Forest.Trees, survivors: [0, 4, 2, 3], wrongly_removed: [], wrong_custom_data: [4]}
  - {finding: wrong-removal}
