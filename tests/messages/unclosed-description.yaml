frames: 1
description: "Never closed
actors:
  - {name: "A", tick: true}
