frames: 1
actors:
  - {name: A, tick: true
  - {name: B}
