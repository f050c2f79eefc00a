//! Sizes on the screen that the camera, the controls and the panel share, in points.

/// The panel is at the right edge of the window.
pub const PANEL_WIDTH: f32 = 264.0;
/// Round what is drawn flat on the screen.
pub const MARGIN: f32 = 14.0;
