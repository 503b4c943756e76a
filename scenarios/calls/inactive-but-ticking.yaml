description: |
  The fault: a component's tick starts enabled though the component is not active, and Deactivate does
  nothing to an inactive component. So the shield goes on draining. See inactive-but-ticking-cured.
frames: 4
actors:
  - name: Hero
    components:
      - {name: ShieldDrain, tick: true}
events:
  - {frame: 3, do: deactivate, target: Hero.ShieldDrain}
expect:
  - {tick: Hero.ShieldDrain, frames: [1, 2, 3, 4]}
  - {finding: ticks-while-inactive, names: Hero.ShieldDrain}
