# yaml-language-server: $schema=../ticksim.schema.json
# With the line above, an editor completes keys and shows what each one means.
#
#   ticksim run scenarios/first.yaml --format text    shows who ticks, and when
#   ticksim check                                     holds it against golden/first.json
#   ticksim check --update                            accepts a change that you meant

description: The camera follows the player, who fells two trees with one blast.
frames: 3
fps: 60
record: full # Every tick goes into the golden file, where the suite's default is a summary.

actors:
  - name: Camera
    tick: {depends_on: Player} # Make this `tick: true`, and the camera lags a frame.
  - name: Player
    tick: true # As in the engine, nothing ticks unless it asks to.
  - name: Forest
    components:
      - name: Trees
        instances: {count: 5, removal: by_id} # Make this `naive`, and the wrong tree falls.

events:
  # `by` puts the event inside that tick. Without it, it happens before the frame.
  - {frame: 2, by: Player, do: destroy_instances, target: Forest.Trees, indices: [1, 3]}

# What you mean to hold. A golden file is never written for a run that breaks these.
expect:
  - {order: [Player, Camera]}
  - {mesh: Forest.Trees, survivors: [0, 2, 4]}
