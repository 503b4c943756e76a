description: In an editor viewport only actors that ask for it tick, and their components with them.
frames: 1
viewports_only: true
actors:
  - name: Gizmo
    tick: {in_viewports: true}
    components:
      - {name: Handle, tick: true}
  - {name: Enemy, tick: true}
expect:
  - {order: [Gizmo, Gizmo.Handle]}
  - {tick: Enemy, count: 0}
