description: |
  The cure for frozen-menu is `when_paused`. Its price: a paused frame ignores groups and
  dependencies, so Cursor ticks before the Menu that it depends on.
frames: 5
actors:
  - {name: Player, tick: true}
  - {name: Cursor, tick: {when_paused: true, depends_on: Menu}}
  - {name: Menu, tick: {when_paused: true}}
events:
  - {frame: 1, by: Player, do: pause}
  - {frame: 3, by: Menu, do: resume}
expect:
  - {tick: Player, frames: [1, 4, 5]}
  - {tick: Menu, frame: 2, group: Paused}
  - {order: [Menu, Cursor], frame: 1}
  - {order: [Cursor, Menu], frame: 2, allow_luck: true}
  - {finding: dependency-ignored-in-pause, names: [Cursor, Menu]}
