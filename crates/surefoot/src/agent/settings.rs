//! What the host has chosen for one agent. None of it needs a bake.

use glam::Vec3;

use super::{Agent, Facing, Mode, Role, Takeover};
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
    /// What it faces at all times.
    pub facing: Option<Facing>,
    pub is_paused: bool,
    pub is_solid: bool,
    pub is_pushable: bool,
    pub priority: u8,
    pub takeover: Takeover,
    /// Under a drive, it takes the ladders and ledges that it is driven at.
    pub auto_climb: bool,
    /// It crouches wherever it walks.
    pub is_crouching: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed_limit: f32::INFINITY,
            top_speed: f32::INFINITY,
            turn_rate: None,
            gaze: None,
            facing: None,
            is_paused: false,
            is_solid: true,
            is_pushable: true,
            priority: 0,
            takeover: Takeover::default(),
            auto_climb: false,
            is_crouching: false,
        }
    }
}

impl Settings {
    /// The measures that its mover gets, with a speed of at most `top_speed`.
    pub(super) fn applied_to(&self, body: Metrics, top_speed: f32) -> Metrics {
        Metrics { turn_rate: self.turn_rate.unwrap_or(body.turn_rate), ..body.capped(top_speed) }
    }
}

impl Agent {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn change_settings(&mut self, body: &Metrics, change: impl FnOnce(&mut Settings)) {
        let (old, top_speed) = (self.settings, self.top_speed());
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
        self.note_top_speed(top_speed);
        self.fit_mover(body);
    }

    /// Plans again if its way may depend on that its top speed is no longer `old`.
    pub(super) fn note_top_speed(&mut self, old: f32) {
        let new = self.top_speed();
        let needs = |limit: f32| self.planned_links().any(|link| link.technique.needed_speed() > limit);
        // A faster one may have a leap to take that it has planned round.
        if new > old || (new < old && needs(new) && !needs(old)) {
            self.plan_again();
        }
    }

    /// The speed that it takes its next link at, in m/s. A behaviour's pace does not hold while it makes way.
    pub(super) fn link_speed(&self) -> f32 {
        if self.aside.is_some() { self.settings.top_speed } else { self.top_speed() }
    }

    /// Gives its mover the measures of `body`, as its settings and its posture leave them.
    pub fn fit_mover(&mut self, body: &Metrics) {
        let top_speed = match &self.mode {
            // A link that needs more gets what it needs.
            Mode::Crossing(crossing) => self.link_speed().max(crossing.link.technique.needed_speed()),
            _ => match self.role() {
                Some(Role::Stepping) => self.top_speed(),
                Some(Role::Leaping) => f32::INFINITY,
                _ => self.settings.top_speed,
            },
        };
        let mut fitted = self.settings.applied_to(body.posed(self.mover.is_crouched()), top_speed);
        if self.mover.is_swimming && fitted.swim_speed > 0.0 && !self.is_crossing() {
            fitted.speed = fitted.swim_speed;
        }
        self.mover.set_metrics(fitted);
    }
}
