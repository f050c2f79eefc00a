//! What the host has chosen for one agent. None of it needs a bake.

use glam::Vec3;

use super::{Agent, Mode, Takeover};
use crate::body::Metrics;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Settings {
    /// In m/s, for walking to its goal.
    pub speed_limit: f32,
    /// In m/s, for all that it does.
    pub top_speed: f32,
    /// In degrees a second, in place of its body's.
    pub turn_rate: Option<f32>,
    /// What it faces while it stands.
    pub gaze: Option<Vec3>,
    pub is_paused: bool,
    pub is_solid: bool,
    pub is_pushable: bool,
    pub priority: u8,
    pub takeover: Takeover,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed_limit: f32::INFINITY,
            top_speed: f32::INFINITY,
            turn_rate: None,
            gaze: None,
            is_paused: false,
            is_solid: true,
            is_pushable: true,
            priority: 0,
            takeover: Takeover::default(),
        }
    }
}

impl Settings {
    /// The measures that its mover gets. A link that needs more than its top speed gets what it needs.
    pub(super) fn applied_to(&self, body: Metrics, needed_speed: f32) -> Metrics {
        Metrics { turn_rate: self.turn_rate.unwrap_or(body.turn_rate), ..body.capped(self.top_speed.max(needed_speed)) }
    }
}

impl Agent {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn change_settings(&mut self, body: &Metrics, change: impl FnOnce(&mut Settings)) {
        let old = self.settings;
        change(&mut self.settings);
        if self.settings == old {
            return;
        }
        self.is_still = false;
        if self.settings.is_paused != old.is_paused {
            self.revisions.way = self.revisions.way.wrapping_add(1);
            if !self.is_crossing() {
                self.aside = None;
            }
            self.call_off_link();
        }
        let needs = |limit: f32| self.planned_links().any(|link| link.technique.needed_speed() > limit);
        // A faster one may have a leap to take that it has planned round.
        if self.settings.top_speed > old.top_speed || (needs(self.settings.top_speed) && !needs(old.top_speed)) {
            self.plan_again();
        }
        self.fit_mover(body);
    }

    /// Gives its mover the measures of `body`, as its settings leave them.
    pub fn fit_mover(&mut self, body: &Metrics) {
        let needed =
            if let Mode::Crossing(crossing) = &self.mode { crossing.link.technique.needed_speed() } else { 0.0 };
        self.mover.metrics = self.settings.applied_to(*body, needed);
    }
}
