description: |
  The fault: an OnRep runs at the very start of a frame, but only hands the new health to a subsystem.
  That ticks after the HUD, which shows it a frame late. `ticksim lint` finds it. See onrep-late-cured.
frames: 3
tickables:
  - {name: OnRep_Health, step: NetReceive, writes: health}
  - {name: HealthSubsystem, reads: health, writes: health_bar}
actors:
  - {name: HUD, class: HUD, tick: {reads: health_bar}}
expect:
  - {order: [OnRep_Health, HUD, HealthSubsystem]}
  - {finding: stale-read, names: [HUD, health_bar]}
