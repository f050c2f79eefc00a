//! Between a [`Manifest`] and bytes. It writes the latest version, and reads them all.

use bevy_transform::prelude::*;
use glam::{Quat, Vec3};
use surefoot::{Refusal, Team};

use super::manifest::{Entry, Manifest};
use super::{envelope, version_1, version_2};
use crate::registry::{KINDS, Kind, Record};
use crate::{AgentSettings, Error, Result};

const LATEST_VERSION: u32 = version_2::VERSION;

pub(super) fn write(manifest: Manifest, library_snapshot: &[u8]) -> Vec<u8> {
    let additions = Vec::from_iter(manifest.entries.iter().map(version_2::Addition::from));
    let manifest =
        postcard::to_stdvec(&(version_1::Manifest::from(manifest), additions)).expect("postcard writes any plain data");
    envelope::seal(LATEST_VERSION, &[&manifest, library_snapshot])
}

/// Gives the manifest and the library's snapshot.
pub(super) fn read(bytes: &[u8]) -> Result<(Manifest, &[u8])> {
    let damaged = || Error::Library(Refusal::Damaged.into());
    let (version, contents) = envelope::open(bytes).map_err(surefoot::Error::from)?;
    match version {
        version_1::VERSION => {
            let (manifest, rest) = postcard::take_from_bytes::<version_1::Manifest>(contents).map_err(|_| damaged())?;
            Ok((manifest.into(), rest))
        }
        version_2::VERSION => {
            type Stored = (version_1::Manifest, Vec<version_2::Addition>);
            let ((manifest, additions), rest) = postcard::take_from_bytes::<Stored>(contents).map_err(|_| damaged())?;
            let mut manifest = Manifest::from(manifest);
            additions.into_iter().zip(&mut manifest.entries).for_each(|(addition, entry)| addition.add_to(entry));
            Ok((manifest, rest))
        }
        _ if version > LATEST_VERSION => Err(Error::NewerSnapshot),
        _ => Err(damaged()),
    }
}

impl From<Manifest> for version_1::Manifest {
    fn from(Manifest { last_serial, last_revision, entries }: Manifest) -> Self {
        Self { last_serial, last_revision, entries: entries.into_iter().map(Into::into).collect() }
    }
}

impl From<version_1::Manifest> for Manifest {
    fn from(version_1::Manifest { last_serial, last_revision, entries }: version_1::Manifest) -> Self {
        Self { last_serial, last_revision, entries: entries.into_iter().map(Into::into).collect() }
    }
}

impl From<Entry> for version_1::Entry {
    fn from(Entry { serial, name, is_disabled, transform, placement, settings, records }: Entry) -> Self {
        let record = |kind: Kind| records[kind as usize].map(Into::into);
        Self {
            serial,
            name,
            is_disabled,
            transform: transform.map(Into::into),
            placement: placement.into(),
            settings: settings.map(Into::into),
            solid: record(Kind::Solid),
            area: record(Kind::Area),
            ladder: record(Kind::Ladder),
            link: record(Kind::Link),
            body: record(Kind::Body),
            agent: record(Kind::Agent),
        }
    }
}

impl From<version_1::Entry> for Entry {
    fn from(stored: version_1::Entry) -> Self {
        let mut records = [None; KINDS];
        for (kind, record) in [
            (Kind::Solid, stored.solid),
            (Kind::Area, stored.area),
            (Kind::Ladder, stored.ladder),
            (Kind::Link, stored.link),
            (Kind::Body, stored.body),
            (Kind::Agent, stored.agent),
        ] {
            records[kind as usize] = record.map(Into::into);
        }
        Self {
            serial: stored.serial,
            name: stored.name,
            is_disabled: stored.is_disabled,
            transform: stored.transform.map(Into::into),
            placement: stored.placement.into(),
            settings: stored.settings.map(Into::into),
            records,
        }
    }
}

impl From<&Entry> for version_2::Addition {
    fn from(entry: &Entry) -> Self {
        let [water, machine, marker] =
            [Kind::Water, Kind::Machine, Kind::Marker].map(|kind| entry.records[kind as usize].map(Into::into));
        Self { water, machine, marker, settings: entry.settings.map(Into::into) }
    }
}

impl version_2::Addition {
    fn add_to(self, entry: &mut Entry) {
        for (kind, record) in [(Kind::Water, self.water), (Kind::Machine, self.machine), (Kind::Marker, self.marker)] {
            entry.records[kind as usize] = record.map(Into::into);
        }
        if let Some((settings, stored)) = entry.settings.as_mut().zip(self.settings) {
            *settings = settings
                .with_top_speed(stored.top_speed)
                .with_paused(stored.paused)
                .with_auto_climb(stored.auto_climb)
                .with_crouching(stored.crouching);
            (settings.turn_rate, settings.team) = (stored.turn_rate, stored.team.map(Team));
            (settings.takeover.mantles, settings.takeover.vaults) =
                (stored.takes_over_mantles, stored.takes_over_vaults);
        }
    }
}

impl From<AgentSettings> for version_2::Settings {
    fn from(settings: AgentSettings) -> Self {
        // Every field is named, so that a new setting cannot be left out of snapshots unnoticed.
        let AgentSettings {
            speed_limit: _,
            look_at: _,
            solid: _,
            pushable: _,
            priority: _,
            takeover,
            top_speed,
            turn_rate,
            paused,
            auto_climb,
            crouching,
            team,
        } = settings;
        let (takes_over_mantles, takes_over_vaults, team) =
            (takeover.mantles, takeover.vaults, team.map(|team| team.0));
        Self { top_speed, turn_rate, paused, auto_climb, crouching, team, takes_over_mantles, takes_over_vaults }
    }
}

impl From<Transform> for version_1::Transform {
    fn from(Transform { translation, rotation, scale }: Transform) -> Self {
        Self { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
    }
}

impl From<version_1::Transform> for Transform {
    fn from(version_1::Transform { translation, rotation, scale }: version_1::Transform) -> Self {
        Self { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
    }
}

impl From<AgentSettings> for version_1::Settings {
    fn from(AgentSettings { speed_limit, look_at, solid, pushable, priority, takeover, .. }: AgentSettings) -> Self {
        Self {
            speed_limit,
            look_at: look_at.map(Into::into),
            solid,
            pushable,
            priority,
            takes_over_jumps: takeover.jumps,
            takes_over_drops: takeover.drops,
            takes_over_climbs: takeover.climbs,
        }
    }
}

impl From<version_1::Settings> for AgentSettings {
    /// Settings that version 1 does not know have their defaults.
    fn from(stored: version_1::Settings) -> Self {
        let mut settings = Self::default()
            .with_speed_limit(stored.speed_limit)
            .with_solid(stored.solid)
            .with_pushable(stored.pushable)
            .with_priority(stored.priority);
        settings.look_at = stored.look_at.map(Vec3::from);
        settings.takeover.jumps = stored.takes_over_jumps;
        settings.takeover.drops = stored.takes_over_drops;
        settings.takeover.climbs = stored.takes_over_climbs;
        settings
    }
}

impl From<Record> for version_1::Record {
    fn from(Record { id, placement, revision }: Record) -> Self {
        Self { id, placement: placement.into(), revision }
    }
}

impl From<version_1::Record> for Record {
    fn from(version_1::Record { id, placement, revision }: version_1::Record) -> Self {
        Self { id, placement: placement.into(), revision }
    }
}
