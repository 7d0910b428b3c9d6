defaults: {kind: quality}
abilities:
  high_pain_tolerance:
    requires: rating
    text: The wound modifier ignores as many boxes as the rating, on each monitor.
    effects: [{check: ignored_boxes, value: rating}]
  low_pain_tolerance:
    text: The wound modifier is -1 for every 2 boxes, not every 3.
    effects: [{check: boxes_per_penalty, set: 2}]
