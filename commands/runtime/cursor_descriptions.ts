// What the agent cursor's motion settings mean. Settings and tools share these words.

export const MOTION_DESCRIPTIONS = {
  style: "The shape and pace of a glide",
  timing: "A glide's duration: native and fitts grow with the distance, and fixed is 400 ms",
};

export const EFFECT_DESCRIPTIONS = {
  trail: "A trail behind a glide. Default: the style's",
  glow: "A glow around the cursor. Default: the style's",
  magnet: "A ring as it arrives. Default: the style's",
  ripple: "A ring at a click. Default: the style's",
  squish: "It shrinks for a moment at a click. Default: the style's",
};

export const KNOB_DESCRIPTIONS = {
  start_handle: "How far along the way the curve's first control point is",
  end_handle: "How far before the goal its second control point is",
  arc_size: "How far the path bows out",
  arc_flow: "Moves the bow towards the start (negative) or the goal",
  spring: "For the classic style: damping, where less swings more",
  glide_duration_ms: "How long every glide takes; 0 leaves it to timing",
  dwell_after_click_ms: "How long it rests after a click",
  idle_hide_ms: "It hides after this long without an action; 0 is never",
  turn_radius: "For the classic style: the most that the path bows out, in pixels",
};
