description: |
  Body waits for Brain, which waits for Eyes. Brain thinks only now and then, and while it cools
  the chain is broken, so Body is a frame behind Eyes on most frames but not all.
frames: 4
delta: 0.25
actors:
  - {name: Body, tick: {depends_on: Brain}}
  - {name: Brain, tick: {interval: 0.6, depends_on: Eyes}}
  - {name: Eyes, tick: {group: PostPhysics}}
expect:
  - {order: [Eyes, Brain, Body], frame: 1}
  - {order: [Body, Eyes], frame: 2}
  - {order: [Eyes, Brain, Body], frame: 4}
