description: |
  The cure for delay-zero: a Delay that is started by another's resumption does wait for the next
  frame. SetTimerForNextTick is no cure: from a tick before the timers, it fires in the same frame.
frames: 3
actors:
  - name: Door
    tick: true
    delays: [{name: First, duration: 0}, {name: Second, duration: 0}]
    timers: [{name: NextTick, next_tick: true}]
events:
  - {frame: 1, by: Door, do: Delay, target: "Door:First"}
  - {by: "Door:First", do: Delay, target: "Door:Second"}
  - {frame: 1, by: Door, do: SetTimerForNextTick, target: "Door:NextTick"}
expect:
  - {tick: "Door:Second", frames: [2]}
  - {tick: "Door:NextTick", frames: [1]}
