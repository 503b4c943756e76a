# This suite's settings. ticksim finds them from this folder, and from any folder under it.
scenarios: scenarios
golden: golden

# Each code of `ticksim lint` can be an error, a warning or off:
# lint:
#   stale-read: error
#   order-by-luck: warning
lint:
  interval-on-boundary: warning
  timer-burst: off
  unwritten-read: error
