description: |
  The fault: the pause menu does not tick when paused, so it freezes with the game and nothing
  can resume it. See pause-menu.
frames: 5
actors:
  - {name: Player, tick: true}
  - {name: Menu, tick: true}
events:
  - {frame: 1, by: Player, do: pause}
  - {frame: 3, by: Menu, do: resume}
expect:
  - {tick: "*", never: {from: 2}}
  - {finding: event-never-happened}
