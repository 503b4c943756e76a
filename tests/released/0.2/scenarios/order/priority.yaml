description: |
  High priority goes to the front of its group and spreads to prerequisites, but it is a
  hint and promises nothing. Without it, a dependant joins the back of the queue.
frames: 2
actors:
  - {name: Input, tick: true}
  - {name: Hero, tick: {depends_on: Input}}
  - {name: Crate, tick: true}
events:
  - {frame: 2, do: set_high_priority, target: Hero, value: true}
expect:
  - {order: [Input, Crate, Hero], frame: 1, allow_luck: true}
  - {order: [Input, Hero, Crate], frame: 2, allow_luck: true}
