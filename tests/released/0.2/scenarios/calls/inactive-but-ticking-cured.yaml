description: |
  The cure for inactive-but-ticking: with bAutoActivate the component starts active, so Deactivate
  stops its tick.
frames: 4
actors:
  - name: Hero
    components:
      - {name: ShieldDrain, tick: true, auto_activate: true}
events:
  - {frame: 3, do: deactivate, target: Hero.ShieldDrain}
expect:
  - {tick: Hero.ShieldDrain, frames: [1, 2]}
